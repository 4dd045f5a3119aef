op: elu
extends: [unary_smooth, unary_saturating]
cases:
  - {name: selu, attrs: {alpha: 1.6732632423543772, scale: 1.0507009873554805}}
  - {name: at_zero, inputs: {x: {integers: [-2, 3]}}, attrs: {alpha: 0.5}, tags: [quick]}
