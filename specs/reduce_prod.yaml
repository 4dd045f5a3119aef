op: reduce_prod
summary: Product along one axis.
meaning: |
  NaN propagates, and the product of an empty axis is 1. The gradient of a
  factor is the product of the others, also where that factor is 0.

  A negative axis counts from the end. With keepdims it stays, with size 1.
reference: opcheck.reference.reductions:reduce_prod
dims:
  ...: {default: [2, 3, 5], rank: [1, 4], range: [1, 33], model: [[72, 256], [1100, 4096]]}
inputs:
  x:
    shape: [...]
    # So close to 1 that a product of any length neither overflows nor vanishes.
    uniform: [1 - 1/sqrt(1 + max(shape(x))), 1 + 1/sqrt(1 + max(shape(x)))]
attrs:
  axis: {type: int, default: -1, range: [-4, 3], edges: [0, 1, -2]}
  keepdims: {type: bool, default: false}
outputs:
  out: {shape: ["...reduced(shape(x), axis, keepdims)"]}
where:
  - -rank(x) <= axis < rank(x)
dtypes: [float64, float32, float16, bfloat16]
