extends: unary_real
cases:
  - {name: large, inputs: {x: {shape: [35, 1], uniform: [-60, 60]}}, dtypes: [float64, float32]}

  # exp(x) overflows, and half of it does not. Even torch gives inf, so this waits for --deep.
  - name: last_finite
    inputs: {x: {shape: [67], data: 89, set: [{at: [[0, 9]], value: -710.25}, {at: middle, value: 11.5}]}}
    grad: false
    tags: [deep, quick]
    tolerance: {float64: {rtol: 5e-13}, float32: {rtol: 3e-5}, float16: {rtol: 1e-2}, bfloat16: {rtol: 6e-2}}
    dtypes: [float64, float32, float16, bfloat16]
