op: all
extends: reductions_logical
summary: Whether all elements are true, over several axes or all.
reference: opcheck.reference.reductions:all_
inputs:
  # True but for one element, which shows in one result whichever axes are reduced.
  x: {integers: [1, 4], set: [{at: last, value: 0}]}
