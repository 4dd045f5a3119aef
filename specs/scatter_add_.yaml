op: scatter_add_
extends: scatter_add
summary: scatter_add, written into x.
# Other sizes are left to the cases of scatter_add.
dims:
  ...: {edges: [], model: []}
  N: {edges: []}
outputs:
  out: {updates: x}
