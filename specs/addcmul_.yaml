op: addcmul_
extends: addc_operands
summary: The in-place form of addcmul, as in Adam's second moment.
meaning: |
  x = x + value * tensor1 * tensor2

  As `addcmul`, but the other operands broadcast to the shape of x, and the result gets the dtype
  of x.
reference: opcheck.reference.ternary:addcmul_
outputs:
  new_x: {updates: x}
where: ["broadcasts_to(broadcast(shape(tensor1), shape(tensor2)), shape(x))"]
dtypes: [float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8]
dtypes_where: ["kind(x, tensor1, tensor2, value) == kind(x)"]
