# By op: small cases that between them meet every known fault of wrong values.
attention:
  - {attrs: {causal: true, scale: 0}, dims: &small {B: 1, H: 1, G: 1, L: 2, S: 2, E: 2, F: 2}}
  - {inputs: {q: {uniform: [100, 200]}, k: {uniform: [-200, 200]}}, attrs: {causal: true}, dims: *small}
  - {inputs: {mask: {data: [[-.inf, -.inf], [0, 0]]}}, dims: *small, dtypes: [float64]}
  - {inputs: {k: &nan {set: [{at: last, value: .nan}]}}, grad: false}
varlen_attention:
  - {inputs: {k: *nan}, grad: false}
avg_pool2d:
  - {attrs: {kernel: [3, 1]}, dims: &image {B: 1, C: 2, H: 3, W: 2}, dtypes: [float64]}
  - {inputs: {x: {shape: [1, 1, 260, 270], uniform: [1, 2]}}, attrs: {kernel: [260, 270]}, grad: false, dtypes: [float16]}
  - &past {attrs: {kernel: [1, 1], stride: [1, 2], ceil_mode: true}, dims: *image}
max_pool2d:
  - *past
  - {inputs: {x: {shape: [1, 1, 64, 64], <<: *nan}}, attrs: {kernel: [2, 2], stride: [2, 2]}, grad: false}
  - {inputs: {x: {data: [[[[-.inf, 1]]]]}}, attrs: {kernel: [1, 1]}, grad: false}
conv2d:
  - {inputs: {x: &inf {set: [{at: last, value: .inf}]}}, attrs: {groups: 2}, dims: {C: 2, M: 2}, grad: false, dtypes: [bfloat16, float64]}
  - {inputs: {x: {shape: [1, 2, 2, 1]}, weight: {shape: [2, 2, 1, 2]}}, attrs: {stride: [1, 2], padding: [0, 1]}, dtypes: [bfloat16]}
matmul:
  - {inputs: {a: {shape: [2, 3]}, b: {shape: [3, 2]}}, dtypes: [bfloat16]}
cross_entropy:
  - {inputs: {logits: {data: [[0, 70], [1, 2]]}, target: {data: [0, 1]}}, attrs: {label_smoothing: 0.1, ignore_index: 1}, dtypes: [float64]}
  - {inputs: {target: {data: [-100, 1]}}}
  - {inputs: {target: {data: [-100, -100]}}, attrs: {reduction: mean}, grad: false, tags: [zero]}
  - {inputs: {logits: *nan}, grad: false, dtypes: [float64]}
  - {inputs: {logits: {shape: [200, 2], uniform: [-2000, 2000]}}, attrs: {reduction: mean}, grad: false, dtypes: [float16]}
  - {dims: {B: 1, V: 70001}, inputs: {logits: {data: 1}}, grad: false, dtypes: [float16]}
  - {dims: {B: 70001, V: 2}, grad: false, dtypes: [float16]}
ctc_loss:
  - inputs:
      logits: {lod: {lengths: [[0, 1, 3, 3]]}, set: [{at: last, value: -200}]}
      labels: {data: [1, 2, 3, 1], lod: {lengths: [[0, 2, 1, 1]]}}
    grad: false
  - inputs: {logits: {lod: {lengths: [[2, 2]]}}, labels: {data: [1, 2], lod: {lengths: [[1, 1]]}, strides: [2]}}
embedding:
  - {inputs: {indices: {shape: [600], data: 0}, weight: {shape: [1, 2]}}, tags: [one_signed], dtypes: [bfloat16]}
embedding_bag:
  - {inputs: {indices: {lod: {lengths: [[600]]}}, weight: {shape: [1, 2]}}, tags: [one_signed], dtypes: [bfloat16]}
  - {inputs: {weight: *nan}, attrs: {mode: max}, grad: false}
  - {inputs: {indices: {lod: {lengths: [[70001]]}}, weight: {data: [[1]]}}, attrs: {mode: mean}, grad: false, dtypes: [float16]}
gelu:
  - {inputs: {x: {data: [150, 200]}}, attrs: {approximate: true}, dtypes: [float16, float64]}
  - {inputs: {x: {data: [.inf, 1]}}, grad: false}
silu:
  - {inputs: {x: {data: [-200, 1]}}}
group_norm:
  - {inputs: {x: {shape: [1, 2, 1, 2], uniform: [999, 1001], strides: [4, 1, 4, 2]}}, attrs: {groups: 1}}
  - {inputs: {weight: {data: [0, 1]}}, attrs: {groups: 1}, dims: *image}
layer_norm:
  - {inputs: {x: {shape: [2, 4], uniform: [999, 1001]}, weight: {}}, grad: [x], dtypes: [float32, float64]}
  - {inputs: {x: {shape: [600, 2]}, bias: {}}, grad: [bias], tags: [one_signed], dtypes: [bfloat16]}
grouped_matmul:
  - {dims: {K: 3}, dtypes: [bfloat16]}
  - {inputs: {weight: *inf}, grad: false}
softmax:
  - {inputs: {x: {data: [0, 1, -100]}}}
  - {inputs: {x: {shape: [1, 8], <<: *nan}}, grad: false}
  - {inputs: {x: {shape: [260], data: 0}}, dtypes: [float16]}
log_softmax:
  - {inputs: {x: {data: [0, 1, -100]}}}
  - {inputs: {x: {data: [1, 2, .nan]}}, grad: false, dtypes: [float64]}
  - &long {inputs: {x: {shape: [70001], data: 1}}, grad: false, dtypes: [float16]}
logsumexp:
  - {inputs: {x: {data: [[-.inf, -200], [1000, 0], [0, .inf]]}}, grad: false, dtypes: [float16]}
  - *long
reduce_max:
  - {inputs: {x: {shape: [4096], <<: *nan}}, grad: false}
  - {inputs: {x: {shape: [70000], data: 1}}, dtypes: [float16], tags: [zero]}
reduce_prod:
  - {inputs: {x: {data: [0, 2, 3]}}, dtypes: [float32]}
  - {inputs: {x: {shape: [20], uniform: [0.9, 1.1]}}, dtypes: [float16]}
row_conv:
  - {inputs: {x: *nan}, attrs: {activation: relu}, grad: false}
sequence_conv:
  - {inputs: {x: {lod: {lengths: [[1, 3]]}}}, attrs: {context_length: 1, context_start: 1}, grad: [weight]}
sequence_expand_as:
  - {inputs: {x: {shape: [1, 2]}, y: {lod: {lengths: [[600]]}}}, tags: [one_signed], dtypes: [bfloat16]}
sequence_pool:
  - {inputs: {x: {lod: {lengths: [[600]]}, uniform: [0.5, 1]}}, attrs: {pool: sum}, grad: false, dtypes: [bfloat16]}
  - {inputs: {x: {lod: {lengths: [[2, 0]]}, <<: *nan}}, attrs: {pool: max, pad_value: 0.1}, grad: false, dtypes: [float64]}
sequence_softmax:
  - {inputs: {x: {uniform: [99, 101]}}}
lstm:
  - {inputs: {x: {lod: {lengths: [[1, 0]]}, uniform: [-20, 20]}, h0: {}, c0: {}}, dims: {D: 1}}
  - {inputs: {x: {lod: {lengths: [[1]]}}}, dims: {D: 8}, grad: [x]}
  - {inputs: {x: {lod: {lengths: [[1, 1]]}, <<: *inf}}, attrs: {use_peepholes: false, candidate_activation: relu}, grad: false}
gru:
  - {inputs: {x: {lod: {lengths: [[2]]}, uniform: [-20, 20]}, h0: {}}, dims: {D: 2}, grad: [x]}
  - {inputs: {x: *nan}, attrs: {candidate_activation: relu}, grad: false}
gru_cell:
  - {inputs: {x: *nan}, grad: false}
dynamic_rnn:
  - &padded {inputs: {x: *nan, sequence_length: {data: [2, 1]}}, dims: {T: 2}, grad: false}
stacked_gru:
  - {<<: *padded, attrs: {num_layers: 2}}
  - {inputs: {x: {uniform: [200, 300]}, weight_ih: {data: -1}}, dims: {B: 2, T: 1, I: 1, D: 1}}
  - {dims: {I: 1}, dtypes: [bfloat16]}
stacked_lstm:
  - {<<: *padded, attrs: {num_layers: 2}}
  - {inputs: {x: *inf}, dims: {I: 1}, grad: false, dtypes: [bfloat16]}
atan2:
  - {inputs: {x: {data: [1e-3, 1]}, y: {data: [1e-3, 2]}}, dtypes: [float16]}
  - {inputs: {x: {data: [1, 20]}, y: {data: [1.5, 2], dtype: float16}}, grad: [y], dtypes: [uint8]}
pow:
  - {inputs: {x: {data: [3, 3]}, y: {data: [65, 2]}}, dtypes: [int64]}
div:
  - {inputs: {x: {data: [1e-25, 1]}, y: {data: [1e-25, 2]}}}
where:
  - {inputs: {condition: {data: [true, false]}, x: {data: [-0.0, 1]}, y: {data: [2, 3]}}, grad: false}
clamp:
  - {inputs: {x: {data: [.inf, 1]}}, attrs: {min_scalar: 0}, grad: false}
  - {inputs: {x: {data: [2, 1]}}, attrs: {min_scalar: .nan}, grad: false}
  - {inputs: {x: {data: [0, 2, 5]}, min: {data: [1, 1, 1]}, max: {data: [1, 3, 4]}}}
sinh:
  - {inputs: {x: {data: [89, 1]}}, tolerance: {float32: {ulp: 4}}, grad: false}
elu:
  - {inputs: {x: {data: [-1e-3, 1]}}, grad: false}
cdist:
  - {inputs: {x: {shape: [26, 2], uniform: [9, 10]}, y: {shape: [2, 2], uniform: [9, 10]}}}
adaptive_avg_pool3d:
  - {inputs: {x: {shape: [1, 1, 1, 2, 600], uniform: [1, 2]}}, attrs: {output_size: [1, 2, 1]}, grad: false, dtypes: [bfloat16]}
grid_sampler_2d:
  - {inputs: {x: {shape: [1, 1, 3, 1], strides: [1, 1, 20000, 1]}}, dtypes: [float16]}
  - {dtypes: [bfloat16]}
  - {attrs: {interpolation_mode: nearest}, dtypes: [bfloat16]}
  - {dims: {B: 1, C: 300, H: 2, W: 2}, inputs: {x: {uniform: [-0.1, 0.1]}}, dtypes: [bfloat16]}
index:
  - {inputs: {x: {shape: [1, 2]}, indices: [{shape: [600], data: 0}]}, tags: [one_signed], dtypes: [bfloat16]}
index_select:
  - {inputs: {x: {shape: [1, 2]}, index: {shape: [600], data: 0}}, attrs: {axis: 0}, tags: [one_signed], dtypes: [bfloat16]}
index_put:
  - {inputs: {x: {shape: [1]}, indices: [{shape: [600], data: 0}], values: {shape: [600], data: 1}}, attrs: {accumulate: true}, grad: false, dtypes: [bfloat16]}
index_add:
  - {inputs: {x: {shape: [1]}, index: {shape: [600], data: 0}, source: {shape: [600], data: 1}}, attrs: {axis: 0}, grad: false, dtypes: [bfloat16]}
scatter_reduce:
  - {inputs: {x: {data: [2, 1]}, index: {data: [0, 1]}, src: {data: [2, 3]}}, attrs: {axis: 0, reduce: amax, include_self: false}}
nll_loss:
  - {inputs: {x: {shape: [200, 2], uniform: [-2000, -1000]}}, grad: false, dtypes: [float16]}
batch_norm:
  - {inputs: {x: {shape: [4, 2]}, weight: {strides: [2]}}}
prod:
  - {inputs: {x: {shape: [20], uniform: [0.9, 1.1]}}, attrs: {axis: 0}, dtypes: [float16]}
  - {inputs: {x: {data: [[4503599627370497, 3], [2, 3]]}}, attrs: {axis: 1}, dtypes: [int64]}
sum:
  - {inputs: {x: {data: [9007199254740992, 1]}}, dtypes: [int64]}
mean:
  - {inputs: {x: {shape: [0]}}, grad: false, tags: [zero]}
var:
  - {attrs: {axes: []}}
  - {inputs: {x: {data: [[1, 3], [2, 2]]}}, attrs: {axes: [1], correction: 1}, grad: false}
amin:
  - {inputs: {x: {shape: [4096], <<: *nan}}, grad: false}
argmax:
  - {inputs: {x: {data: [1, 2, 9, 3, .nan]}}}
argmin:
  - {inputs: {x: {data: [4, 5, 1, 3, .nan]}}}
histc:
  - {inputs: {x: {shape: [600], data: 1}}, dtypes: [bfloat16]}
gather:
  - {inputs: {x: {shape: [1]}, index: {shape: [600], data: 0}}, attrs: {axis: 0}, tags: [one_signed], dtypes: [bfloat16]}
scatter_add:
  - {inputs: {x: {shape: [1]}, index: {shape: [600], data: 0}, src: {shape: [600], data: 1}}, attrs: {axis: 0}, grad: false, dtypes: [bfloat16]}
cumsum:
  - {inputs: {x: {shape: [40], uniform: [1, 2]}}, dtypes: [bfloat16]}
masked_fill:
  - {inputs: {x: {shape: [64]}, fill: {}}, dtypes: [bfloat16]}
linalg_vector_norm:
  - {inputs: {x: {shape: [8], uniform: [190, 210]}}, attrs: {ord: 3}, dtypes: [float16]}
max_pool3d_with_indices:
  - {inputs: {x: {shape: [1, 2, 2, 1, 4], set: [{at: [null, null, null, null, [0, 2]], value: -.inf}], strides: [16, 1, 8, 8, 2]}}, attrs: {kernel: [1, 1, 2], stride: [1, 1, 2]}, grad: false}
  - {inputs: {x: {shape: [1, 1, 1, 1, 4], <<: *nan}}, attrs: {kernel: [1, 1, 2], stride: [1, 1, 2]}, grad: false}
log1p:
  - {inputs: {x: {data: [-0.41, 1]}}, grad: false, dtypes: [float64]}
conv3d:
  - {inputs: {x: {shape: [1, 2, 1, 2, 2]}, weight: {shape: [2, 2, 2, 1, 1]}}, attrs: {padding: [1, 0, 0]}, dtypes: [bfloat16]}
  - {inputs: {x: {shape: [1, 2, 1, 2, 1]}, weight: {shape: [2, 2, 1, 1, 2]}}, attrs: {stride: [1, 1, 2], padding: [0, 0, 1]}, dtypes: [bfloat16]}
scaled_matmul:
  - {dims: {M: 2, K: 4, N: 6}, attrs: {scaling: block, block_size: 4}}
