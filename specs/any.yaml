op: any
extends: reductions_logical
summary: Whether any element is true, over several axes or all.
reference: opcheck.reference.reductions:any_
inputs:
  # False but for one element, which shows in one result whichever axes are reduced.
  x: {integers: [0, 1], set: [{at: last, value: 1}]}
