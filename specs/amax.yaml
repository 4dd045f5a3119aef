op: amax
extends: reductions_extreme
summary: Maximum over several axes, or all.
meaning: |
  NaN propagates, wherever it stands. An empty axis is invalid. The gradient at a
  tie may be shared in any way.

  With no axes it is over all of them. A negative axis counts from the end. With
  keepdims the axes stay, with size 1. reduce_max is the same for floats along
  one axis.
reference: opcheck.reference.reductions:amax
