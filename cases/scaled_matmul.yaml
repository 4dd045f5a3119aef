op: scaled_matmul
edges: true
cases:
  # In square matrices, scales along the wrong axis still fit.
  - name: square
    dims: {M: 16, K: 16, N: 16}
    attrs: {scaling: row}
    inputs: {bias: {}}
  - name: square_int8
    dims: {M: 16, K: 16, N: 16}
    attrs: {scaling: row}
    inputs: {a: {dtype: int8}}
  - name: square_blocks
    dims: {M: 2, K: 256, N: 256}
    inputs:
      scale_a: {data: [[0.004, 0.016], [0.001, 0.008]]}
      scale_b: {data: [[0.005, 0.02], [0.002, 0.01]]}
    attrs: {scaling: block}
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  - name: partial_blocks
    dims: {M: 5, K: 272, N: 144}
    attrs: {scaling: block}
    inputs: {bias: {}}
    dtypes: [float32, bfloat16]
    tags: [quick]

  # The product is beyond float16 until it is scaled.
  - name: largest_operands
    inputs: {a: &largest {uniform: [-448, 448]}, b: *largest}
    matrix: {scaling: [tensor, row]}

  - name: subnormal_operands
    inputs: {a: {uniform: [-0.015, 0.015]}, scale_a: {uniform: [20, 50]}}

  # The product of the two scales is below the range of float16.
  - name: small_scales
    inputs:
      a: {dtype: float8_e5m2, uniform: [-57344, 57344]}
      b: {uniform: [-57344, 57344]}
      scale_a: &small {uniform: [1e-5, 4e-5]}
      scale_b: *small
    attrs: {scaling: row}

  # A sum of two such products saturates in 16 bits.
  - name: ends_of_int8
    dims: {K: 64}
    inputs: {a: {dtype: int8, integers: [-128, -120]}, b: {integers: [-128, -120]}}

  # Terms of one sign stall an accumulator of too few bits.
  - name: long_sum
    dims: {M: 2, K: 7168, N: 16}
    inputs: {a: &positive {uniform: [16, 64]}, b: *positive}
    matrix: {scaling: [tensor, block]}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  # The weight is column-major, as cuBLAS and CUTLASS want it.
  - name: whole_tiles
    dims: {M: 144, K: 256, N: 128}
    inputs: {b: {strides: [1, 256]}, bias: {}}
    matrix: {scaling: [tensor, row, block]}
    dtypes: *real
    max_dtypes: 1
    tags: [quick]

  - name: model_sized
    dims: {M: 130, K: 4096, N: 576}
    inputs: {b: {strides: [1, 4096]}}
    matrix: {scaling: [row, block]}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]

  - {name: no_rows, dims: {M: 0}}
