op: scatter_
edges: sampled
