op: max_pool3d_with_indices
extends: max_pool3d
