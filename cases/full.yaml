op: full
edges: sampled
cases:
  - {name: every_dtype, attrs: {size: [3, 67]}, tags: [quick]}
  - {name: floats, matrix: {fill_value: [0.1, -65504, 1e-7, -.inf, .nan]}, dtypes: [float64, float32, float16, bfloat16], tags: [quick]}
  - {name: lowest_float32, attrs: {fill_value: -3.4028234663852886e38}, dtypes: [float64, float32], tags: [quick]}
  - {name: negative, attrs: {fill_value: -100}, dtypes: [int64, int32, int16, int8], tags: [quick]}
  - {name: high_bit, attrs: {fill_value: 255}, dtypes: [uint8], tags: [quick]}
  - {name: beyond_24_bits, attrs: {fill_value: 2147483647}, dtypes: [int32, float64], tags: [quick]}
  - {name: beyond_53_bits, attrs: {fill_value: -9007199254740995}, dtypes: [int64], tags: [quick]}
  - {name: large, matrix: {size: [[70001, 2], [72, 1536]]}, dtypes: [bfloat16, float32], max_dtypes: 1}
  - {name: empty, attrs: {size: [0, 3]}, dtypes: [float32], tags: [quick]}
