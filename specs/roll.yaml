op: roll
extends: movement
summary: Shifts elements along some axes, and wraps them around.
meaning: |
  Element i along axes[n] goes to (i + shifts[n]) modulo the size. An axis may come
  twice. With no axes there is one shift, over all elements in row-major order.
reference: opcheck.reference.movement:roll
attrs:
  shifts: {type: ints, default: [1], range: [-9, 9], edges: [[-2], [3, -1]]}
  axes: {type: ints, default: [], range: [-2, 1], edges: [[-1], [0, 1]]}
outputs:
  out: {like: x}
where:
  - len(shifts) == max(len(axes), 1)
  - -rank(x) <= axes < rank(x)
