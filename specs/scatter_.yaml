op: scatter_
extends: scatter
summary: scatter, written into x.
# Other sizes are left to the cases of scatter.
dims:
  ...: {edges: [], model: []}
  N: {edges: []}
outputs:
  out: {updates: x}
