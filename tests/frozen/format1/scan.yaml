format: 1
op: lstm
scan:
  dims: {D: {range: [2, 3]}, N: {choices: [1, 3]}}
  attrs: {is_reverse: true}
  lengths: {choices: [2, 4]}
  inputs: {c0: {}, x: {uniform: [3, 4]}}
  absent: [h0]
  dtypes: [float32]
  tolerance: {float32: {atol: 1e-4}}
  elements: 5000
