extends: binary
cases:
  - {name: booleans, dtypes: [bool], tags: [quick]}

  - name: ties
    inputs: {x: {shape: [23], integers: &few [-1, 2]}, y: {integers: *few}}
    dtypes: [float64, float32]
    tags: [quick]
