op: max_pool3d
extends: max_pooling3d
summary: The maximum of each window of a volume.
