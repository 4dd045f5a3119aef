op: full
extends: movement_exact
summary: A tensor that holds one number everywhere.
meaning: |
  `fill_value` is rounded to a float dtype. An integer dtype or bool must hold it as
  it is.
reference: opcheck.reference.movement:full
inputs: {}
attrs:
  size: {type: ints, default: [3, 5], range: [1, 33], edges: [[], [129], [2, 3, 2, 5]]}
  fill_value: {type: number, default: 1, edges: [0]}
outputs:
  out: {shape: ["...(size)"]}
where: [size >= 0]
dtypes_where:
  - kind(T) == 'float' or fill_value % 1 == 0
  - T != uint8 or fill_value >= 0
  - T != bool or fill_value in (0, 1)
