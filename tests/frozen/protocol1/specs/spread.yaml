op: spread
reference: spread.py:spread
dims: {K: {default: 2, range: [1, 2]}}
inputs:
  x: {shape: [T, C], lod: [N]}
  scales: {shape: [C], count: K}
attrs:
  least: {type: float, default: -.inf}
outputs:
  ys: {shape: [T, C], lod: x, count: K}
independent: true
dtypes: [float32]
