op: masked_fill_
extends: indexing_fill
summary: masked_fill, written into x.
# Other sizes are left to the cases of masked_fill.
dims:
  ...: {edges: [], model: []}
outputs:
  out: {updates: x}
where:
  - broadcasts_to(masked, shape(x))
