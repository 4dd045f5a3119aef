op: addcdiv_
extends: addc_operands
summary: The in-place form of addcdiv, as in Adam's step.
meaning: |
  x = x + value * tensor1 / tensor2

  As `addcdiv`, but the other operands broadcast to the shape of x, and the result gets the dtype
  of x.
reference: opcheck.reference.ternary:addcdiv
inputs:
  tensor2: {uniform: [0.6, 4]}
outputs:
  new_x: {updates: x}
where: ["broadcasts_to(broadcast(shape(tensor1), shape(tensor2)), shape(x))"]
dtypes: [float32, bfloat16, float64, float16]
dtypes_where: ["kind(tensor1, tensor2) == 'float'"]
