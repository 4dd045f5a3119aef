op: addcdiv
extends: addc_operands
summary: Adds a scaled quotient to a tensor.
meaning: |
  out = x + value * tensor1 / tensor2

  The operands broadcast, and out has their promoted dtype. tensor1 or tensor2 is a float. In a
  half type, neither value nor the quotient is rounded to it first, so the quotient cannot overflow.
reference: opcheck.reference.ternary:addcdiv
inputs:
  tensor2: {uniform: [0.6, 4]}
outputs:
  out: {shape: ["...broadcast(axes, axes1, axes2)"], dtype: "result_type(x, tensor1, tensor2)"}
dtypes_where: ["kind(tensor1, tensor2) == 'float'"]
