extends: movement
attrs:
  axis: {type: int, default: 0, range: [-4, 3], edges: [-1]}
  start: {type: int, default: null, range: [-9, 9], edges: [1]}
  end: {type: int, default: null, range: [-9, 20], edges: [-1]}
  step: {type: int, default: 1, range: [1, 4], edges: [2]}
where:
  - -rank(x) <= axis < rank(x)
  - step >= 1
