op: as_strided
extends: movement
summary: Reads a tensor's elements with any strides.
meaning: |
  With `flat` for the elements of x in row-major order, whatever its layout:

      out[i, j, ...] = flat[storage_offset + i * stride[0] + j * stride[1] + ...]

  An element may be read many times, and its gradient is then a sum.
  A kernel may return a view of x, or a copy.
reference: opcheck.reference.movement:as_strided
dims:
  ...: {default: [120], rank: [1, 2], range: [20, 200], edges: [[9, 17]], model: []}
attrs:
  size: {type: ints, default: [4, 5], range: [1, 6], edges: [[1, 9], [7, 1]]}
  stride: {type: ints, default: [1, 6], range: [0, 7], edges: [[5, 1], [2, 1], [0, 3]]}
  storage_offset: {type: int, default: 0, range: [0, 9], edges: [7]}
outputs:
  out: {shape: ["...(size)"]}
where:
  - len(size) == len(stride) and size >= 0 and stride >= 0 and storage_offset >= 0
  - prod(size) == 0 or storage_offset + sum((size - 1) * stride) < prod(shape(x))
