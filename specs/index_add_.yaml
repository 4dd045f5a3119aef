op: index_add_
extends: index_add
summary: index_add, written into x.
# Other sizes are left to the cases of index_add.
dims:
  ...: {edges: [], model: []}
  N: {edges: []}
outputs:
  out: {updates: x}
