op: quantize
edges: true
cases:
  # With a scale that is too small, a plain cast gives NaN or infinity, or wraps around.
  - name: saturation
    inputs: {x: {normal: [0, 600]}, static_scale: {uniform: [0.01, 0.02]}}
    attrs: {scaling: tensor}
    matrix: {quant_dtype: &all [float8_e4m3fn, float8_e5m2, int8, int4, float4_e2m1fn]}

  # Halfway between two values of one dtype or another, around the largest ones, and subnormal.
  - name: ties
    inputs:
      x:
        data:
          - [0.25, 0.5, 0.75, 1.0625, 1.125, 1.1875, 1.25, 1.375, 1.5, 1.75, 2.5, 3.5, 5, 6.5, 7.5, 17]
          - [-0.25, -0.5, -0.75, -1.0625, -1.125, -1.5, -2.5, -5, -7.5, -8.5, -19, -127.5, -129, -464, -480, 0]
          - [126.5, 127.5, 432, 464, 480, 53248, 61440, 0.0009765625, 0.0029296875, 0.0048828125, 7.62939453125e-6, 2.288818359375e-5, 0.0146484375, 3, 4, 6]
      static_scale: {data: 1}
    attrs: {scaling: tensor}
    matrix: {quant_dtype: *all}
    tolerance: {exact: true}

  # 0 / 0 is NaN.
  - name: zero_row
    inputs: &zeros {x: {set: [{at: [1], value: 0}, {at: [2, [32, 64]], value: 0}]}}
    matrix: {quant_dtype: [float8_e4m3fn, int8], scaling: [row, group]}
  - {name: all_zeros, inputs: {x: {data: 0}}, attrs: {scaling: tensor}}

  - name: mxfp4_zero_row
    inputs: *zeros
    attrs: &mxfp4 {quant_dtype: float4_e2m1fn, scale_dtype: float8_e8m0fnu, scaling: group}

  # The largest element of a group is at, just below and well above a power of two.
  - name: mxfp4_exponents
    inputs:
      x:
        shape: [4, 32]
        uniform: [-3, 3]
        set: [{at: [0, 5], value: 4}, {at: [1, 0], value: -3.984375}, {at: [2, 31], value: 7.5}, {at: [3, 9], value: 1024}]
    attrs: *mxfp4

  - name: mxfp4_tiny
    inputs: {x: {normal: [0, 1e-30]}}
    attrs: *mxfp4
    dtypes: [float32, bfloat16]

  # amax is not the maximum.
  - name: all_negative
    inputs: {x: {uniform: [-9, -1]}}
    matrix: {quant_dtype: [float8_e4m3fn, int8]}

  # In square matrices, scales along the wrong axis still fit.
  - {name: square, dims: {M: 32, K: 32}, inputs: {static_scale: {}}}
  - {name: square_dynamic, dims: {M: 32, K: 32}}
  - {name: square_blocks, dims: {M: 64, K: 64}, attrs: {scaling: block}, dtypes: [float32, bfloat16]}

  # One row has its outlier in the tail, and one at the start.
  - name: per_token
    dims: {M: 3}
    inputs: {x: {set: [{at: [0, -1], value: -90}, {at: [1, 0], value: 70}]}}
    matrix: {K: [4096, 5137], quant_dtype: [float8_e4m3fn, int8]}
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  # There are as many scales as with the default size.
  - name: other_block_size
    dims: {M: 50, K: 64}
    attrs: {block_size: 48}
    matrix: {scaling: [group, block]}
    tags: [quick]

  - name: blocks_of_128
    dims: {M: 130, K: 272}
    attrs: {block_size: 128}
    matrix: {scaling: [group, block]}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  - {name: mxfp4, dims: {M: 9, K: 2880}, attrs: *mxfp4, dtypes: *real, max_dtypes: 1, tags: [quick]}

  - name: model_sized
    dims: {M: 300, K: 7168}
    attrs: {block_size: 128}
    matrix: {scaling: [tensor, row, group]}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]
