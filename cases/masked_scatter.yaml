op: masked_scatter
extends: indexing_wider_mask
cases:
  # As the features of an image go into a text: source has just enough elements.
  - name: image_tokens
    inputs:
      x: {shape: [1, 5, 8]}
      mask: {data: [[[false], [true], [true], [false], [true]]]}
      source: {shape: [3, 8]}
    dtypes: [float32, bfloat16]

  - name: short_source
    inputs: {x: {shape: [3]}, mask: {data: [true, true, true]}, source: {shape: [2]}}
    dtypes: [float32]
    raises: true
