op: leaky_relu
extends: [unary_smooth, unary_signed_zero]
cases:
  - {name: at_zero, inputs: {x: {integers: [-2, 3]}}, attrs: {negative_slope: 0.2}, tags: [quick]}
