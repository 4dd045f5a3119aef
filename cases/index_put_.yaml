op: index_put_
edges: sampled
