op: addcmul
extends: addc_operands
summary: Adds a scaled product to a tensor.
meaning: |
  out = x + value * tensor1 * tensor2

  The operands broadcast, and out has their promoted dtype. Integers wrap around. In a half
  type, neither value nor the product is rounded to it first, so the product cannot overflow.
reference: opcheck.reference.ternary:addcmul
outputs:
  out: {shape: ["...broadcast(axes, axes1, axes2)"], dtype: "result_type(x, tensor1, tensor2)"}
dtypes_where: ["kind(x, tensor1, tensor2) == kind(x, tensor1, tensor2, value, 1)"]
