op: index_copy_
edges: sampled
