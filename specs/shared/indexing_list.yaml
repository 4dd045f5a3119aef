# x[i, :, mask]: a list of K index tensors and masks, each of which can have a shape of its own.
extends: indexing
dims:
  ...: {rank: [1, 4], edges: [[129], [33, 1], [2, 3, 2, 17]]}
  K: {default: "len(axes) if axes else 1"}
  N: {default: 3, range: [1, 17], edges: [1, 17], model: []}
inputs:
  indices:
    count: K
    shape:
      - >-
        ...written_shape(indices[i],
        (shape(x)[axes[i] if axes else i] if dtype(indices[i]) == 'bool' else N,))
    dtype: [int64, int32, bool]
    # As a mask, this is true where it is above 0.
    integers: ["-shape(x)[axes[i] if axes else i]", "shape(x)[axes[i] if axes else i]"]
attrs:
  axes: {type: ints, default: null, edges: [[1], [0, 1], [0, 2]]}
where:
  - valid_indices(x, indices, axes)
explore_where:
  # Two random masks seldom have as many true elements.
  - K == 1 or dtype(indices[0]) != 'bool'
  - N * prod(shape(x)) <= 250000 * shape(x)[axes[0] if axes else 0]
