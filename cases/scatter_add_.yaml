op: scatter_add_
edges: sampled
