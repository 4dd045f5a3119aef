# Each index names a whole slice.
extends: indexing_axis
inputs:
  index: {one_of: [{shape: [N]}, {shape: []}]}
