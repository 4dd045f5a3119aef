extends: addc_operands
cases:
  # The product is no float16, but the result is.
  - name: large_product
    inputs: {tensor1: {uniform: &large [300, 1000]}, tensor2: {uniform: *large}}
    attrs: {value: 0.001}
    grad: false
    dtypes: [float16]
    tags: [quick]

  - name: wrap_around
    inputs: {x: {integers: &bytes [-128, 128]}, tensor1: {integers: *bytes}, tensor2: {integers: *bytes}}
    attrs: {value: 3}
    dtypes: [int8, uint8]
    tags: [quick]

  - name: beyond_53_bits
    inputs: {x: {data: [9007199254740993, -1]}, tensor1: {data: [1, 94906267]}, tensor2: {data: [2, 94906267]}}
    dtypes: [int64]
    tags: [quick]
