op: arange
extends: movement_exact
summary: Evenly spaced numbers.
meaning: |
  out[i] = start + i * step

  `end` is excluded, so there are ceil((end - start) / step) elements, with that
  quotient worked out in float64. For an integer dtype the three numbers are whole,
  and every element fits.
reference: opcheck.reference.movement:arange
inputs: {}
attrs:
  start: {type: number, default: 0, edges: [3, 100]}
  end: {type: number, default: 17, edges: [3, 120]}
  step: {type: number, default: 1, edges: [7, -2]}
outputs:
  out: {shape: ["ceil((end - start) / step)"]}
where: ["step != 0 and (end - start) / step >= 0"]
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]
dtypes_where:
  - kind(T) == 'float' or kind(start, end, step) == 'int'
  - T != uint8 or start >= 0 and end >= -1
# An element near 0 is the difference of start and a product.
tolerance: {exact: false, floor: "abs(start) if start * end < 0 else 0"}
