op: index_put_
extends: index_put
summary: index_put, written into x.
# Other sizes are left to the cases of index_put.
dims:
  ...: {edges: [], model: []}
  N: {edges: []}
outputs:
  out: {updates: x}
