cases:
  - name: empty_axis
    inputs: {x: {shape: [3, 0, 2]}}
    attrs: {axes: [1, 2]}
    dtypes: [float32]
    grad: false
    tags: [quick]

  # Axes that are not the last have their own loop, and often their own accumulator.
  - name: long_outer_axes
    inputs: {x: {shape: [67, 3, 67, 2], uniform: [1, 1.06]}}
    attrs: {axes: [0, 2]}
    dtypes: [float16, bfloat16]
    grad: false
    tags: [quick]
