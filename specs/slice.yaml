op: slice
extends: movement_slice
summary: A range of positions along an axis.
meaning: |
  out is x[start:end:step] along `axis`, as in Python: a negative bound counts from the
  end, and a bound beyond the axis is cut off there. The step is positive.
  A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:take_slice
outputs:
  out: {shape: ["...sliced(shape(x), axis, start, end, step)"]}
