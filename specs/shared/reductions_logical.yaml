extends: reductions_axes
meaning: |
  Whatever is not 0 is true, and so is NaN. Of no elements, any is false and all
  is true. The result is bool, but uint8 for a uint8 input.

  With no axes it is over all of them. A negative axis counts from the end. With
  keepdims the axes stay, with size 1.
inputs:
  x: {differentiable: false}
outputs:
  out: {dtype: "uint8 if x == uint8 else bool"}
