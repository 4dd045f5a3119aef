extends: binary_operands
attrs:
  y_scalar: {type: number, default: null, replaces: y, added: true, edges: [3, -0.75]}
outputs:
  new_x: {updates: x}
where: ["not given(y) or broadcasts_to(shape(y), shape(x))"]
