extends: movement
attrs:
  axis: {type: int, default: 0, range: [-4, 3], edges: [-1]}
  index: {type: int, default: 0, range: [-5, 5], edges: [2, -1]}
where:
  - -rank(x) <= axis < rank(x)
  - -shape(x)[axis] <= index < shape(x)[axis]
