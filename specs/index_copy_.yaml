op: index_copy_
extends: index_copy
summary: index_copy, written into x.
# Other sizes are left to the cases of index_copy.
dims:
  ...: {edges: [], model: []}
  N: {edges: []}
outputs:
  out: {updates: x}
