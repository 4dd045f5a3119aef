op: linear_cross_entropy
edges: true
cases:
  - name: ignored_rows
    inputs: {target: {data: [-100, 4, 0, -100, 2]}, bias: {}}
    matrix: {reduction: [mean, sum, none], label_smoothing: [0, 0.2]}
    <<: &two_dtypes {dtypes: [float32, bfloat16, float16], max_dtypes: 2}
    tags: [quick]

  # A kernel works on chunks of rows. The mean of the chunks' means is not the mean.
  - name: ignored_prompt
    dims: {B: 300, D: 16, V: 50}
    inputs: {target: {set: [{at: [[0, 170]], value: -100}]}, bias: {}}
    <<: *two_dtypes
    tags: [quick]

  - name: all_ignored
    inputs: {target: {data: [-100, -100]}}
    grad: false
    matrix: {reduction: [mean, sum]}

  - name: all_ignored_sum
    inputs: {target: {data: [-100, -100]}}
    attrs: {reduction: sum}
    <<: *two_dtypes

  # exp overflows float32 at 89.
  - name: large_logits
    dims: {B: 9, D: 8, V: 17}
    inputs: {x: {normal: [0, 60]}}
    matrix: {softcap: [null, 30]}
    dtypes: [float64, float32]

  - name: frozen_weight
    inputs: {bias: {}}
    grad: [x]
    <<: *two_dtypes
    tags: [quick]

  - name: frozen_x
    inputs: {bias: {}}
    grad: [weight, bias]
    <<: *two_dtypes
    tags: [quick]

  # The targets are the first and the last class, and the two around 2^16.
  - name: vocabulary
    dims: {D: 2, V: 128256}
    inputs: {target: {data: [0, 65535, 65536, 128255]}}
    attrs: {reduction: none}
    dtypes: [float32, bfloat16, float16]
    max_dtypes: 1
    grad: false
    tags: [quick]

  - name: hidden_size
    dims: {B: 5, D: 4096, V: 19}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  # The gradient of the weight adds up over all chunks, and a half accumulator stalls on the way.
  - name: many_positive_terms
    dims: {B: 4099, D: 2, V: 3}
    inputs: {x: {uniform: [0.5, 1]}, target: {data: 0}, bias: {}}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 2
    tags: [one_signed, quick]

  - name: model_sized
    dims: {B: 130, D: 128, V: 32003}
    inputs: {target: {set: [{at: [[0, 9]], value: -100}]}}
    attrs: {label_smoothing: 0.1}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [deep, quick]

  - name: target_past_the_end
    dims: {V: 5}
    inputs: {target: {data: [0, 5, 2]}}
    raises: true
