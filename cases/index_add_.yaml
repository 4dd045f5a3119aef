op: index_add_
edges: sampled
