op: amin
extends: reductions_extreme
summary: Minimum over several axes, or all.
meaning: |
  NaN propagates, wherever it stands. An empty axis is invalid. The gradient at a
  tie may be shared in any way.

  With no axes it is over all of them. A negative axis counts from the end. With
  keepdims the axes stay, with size 1.
reference: opcheck.reference.reductions:amin
