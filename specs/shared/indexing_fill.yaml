extends: indexing_mask
meaning: |2
      out = fill if mask else x

  x and mask broadcast together. The number `value` takes the place of the tensor
  fill, and is converted to the dtype of x. A masked element does not affect the
  result, even if it is NaN, and its gradient is 0.
reference: opcheck.reference.indexing:masked_fill
inputs:
  fill: {shape: []}
attrs:
  value: {type: number, default: null, replaces: fill, edges: [2]}
