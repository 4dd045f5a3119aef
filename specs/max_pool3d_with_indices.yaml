op: max_pool3d_with_indices
extends: [max_pooling3d, pooling_indices]
summary: The maximum of each window of a volume, and where it stands.
