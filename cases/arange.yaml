op: arange
edges: sampled
cases:
  - {name: every_dtype, attrs: {start: 2, end: 120}, tags: [quick], tolerance: {exact: true}}
  - {name: fractions, attrs: {start: -1.5, end: 5.25, step: 0.1}, dtypes: &floats [float64, float32, float16, bfloat16]}
  - {name: down_through_zero, attrs: {start: 20, end: -101, step: -3}, dtypes: [float32, int64, int8], tags: [quick]}

  # In float64, 0.3 / 0.1 is just below 3, and (1.3 - 1) / 0.1 just above it.
  - {name: just_below, attrs: {end: 0.3, step: 0.1}, dtypes: *floats, tags: [quick]}
  - {name: just_above, attrs: {start: 1, end: 1.3, step: 0.1}, dtypes: *floats, tags: [quick]}

  # Adding the step again and again drifts, and in a half type it stalls.
  - {name: long, attrs: {end: 7000, step: 0.1}, dtypes: *floats, tags: [quick]}
  - {name: positions, attrs: {end: 70001}, dtypes: [int64, float32], tags: [quick], tolerance: {exact: true}}

  - {name: beyond_24_bits, attrs: {start: 2147483600, end: 2147483647}, dtypes: [int32], tags: [quick]}
  - {name: beyond_53_bits, attrs: {start: 9007199254740993, end: 9007199254741060}, dtypes: [int64], tags: [quick]}
  - {name: high_bit, attrs: {end: 256}, dtypes: [uint8], tags: [quick]}
