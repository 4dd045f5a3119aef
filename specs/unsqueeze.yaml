op: unsqueeze
extends: movement
summary: Inserts an axis of size 1.
meaning: |
  `axis` is its place in out, so -1 puts it last. A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:unsqueeze
attrs:
  axis: {type: int, default: 0, range: [-5, 4], edges: [-1, 1]}
outputs:
  out: {shape: ["...inserted(shape(x), axis, 1)"]}
where:
  - -rank(x) - 1 <= axis <= rank(x)
