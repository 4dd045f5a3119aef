op: masked_fill_
edges: sampled
