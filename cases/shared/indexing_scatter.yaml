extends: indexing_elements
cases:
  # Torch has no gradient for such a src.
  - name: larger_src
    inputs: {x: {shape: [4, 9]}, index: {shape: [3, 4]}, src: {shape: [5, 7]}}
    grad: x
    dtypes: [float32, int16]
