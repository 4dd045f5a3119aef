op: max_pool2d_with_indices
extends: [max_pooling2d, pooling_indices]
summary: The maximum of each window of an image, and where it stands.
