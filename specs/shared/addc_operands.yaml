# The operands of addcmul and addcdiv.
extends: elementwise_axes
dims:
  axes1: {default: axes}
  axes2: {default: axes}
inputs:
  tensor1: {shape: [...axes1], dtype: &any [T, float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8, bool]}
  tensor2: {shape: [...axes2], dtype: *any}
attrs:
  value: {type: number, default: 1, added: true, edges: [2, -0.75]}
