op: dequantize
edges: true
cases:
  - name: every_mxfp4_value
    inputs:
      q: {data: [[0, 0.5, 1, 1.5, 2, 3, 4, 6], [-0.0, -0.5, -1, -1.5, -2, -3, -4, -6]]}
    attrs: &mxfp4 {quant_dtype: float4_e2m1fn, scale_dtype: float8_e8m0fnu, scaling: group}

  - name: every_int4_value
    inputs: {q: {data: [[0, 1, 2, 3, 4, 5, 6, 7], [-1, -2, -3, -4, -5, -6, -7, -8]]}}
    attrs: {quant_dtype: int4}

  # A decoder that only shifts bits gets these wrong. 256 and above use e4m3's highest exponent.
  - name: subnormal_and_largest
    inputs:
      q: {data: [[0.001953125, -0.005859375, 0.013671875, 0.015625], [240, 256, -384, 448]]}
  - name: subnormal_and_largest_e5m2
    inputs: {q: {data: [[1.52587890625e-5, -4.57763671875e-5, 6.103515625e-5, 57344]]}}
    attrs: {quant_dtype: float8_e5m2}

  - name: extreme_exponents
    inputs:
      q: {shape: [3, 32]}
      scale: {data: [[7.888609052210118e-31], [1], [1.2676506002282294e30]]}
    attrs: *mxfp4
    dtypes: [float32, bfloat16]

  # In square matrices, scales along the wrong axis still fit.
  - {name: square, dims: {M: 32, K: 32}}
  - {name: square_blocks, dims: {M: 64, K: 64}, attrs: {scaling: block}}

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
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  - name: per_token
    dims: {M: 3, K: 5137}
    matrix: {quant_dtype: [float8_e4m3fn, int8, int4]}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  - {name: mxfp4, dims: {M: 9, K: 2880}, attrs: *mxfp4, dtypes: *real, max_dtypes: 1, tags: [quick]}

  - name: model_sized
    dims: {M: 576, K: 7168}
    attrs: {scaling: block, block_size: 128}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]
