op: sequence_reshape
summary: Regroups the values of each sequence into rows of another width.
meaning: |
  The values keep their row-major order, and a length L becomes L * C / new_dim.
  That must be a whole number for every sequence, not only for their total.
reference: opcheck.reference.sequence_layout:sequence_reshape
dims:
  N: {default: 3, range: [1, 6]}
  # A generated x has rows of this width, or of a multiple where new_dim calls for one.
  width: {default: 6, range: [1, 32], model: [512]}
  C: {default: "width if new_dim < 1 or lengths(x) * width % new_dim == 0 else lcm(width, new_dim)"}
inputs:
  x: {shape: [T, C], lod: [N]}
attrs:
  new_dim: {type: int, range: [1, 16], edges: [2, 1, 3, 8]}
outputs:
  out: {shape: [T * C // new_dim, new_dim], lod: [N]}
where:
  - new_dim >= 1
  - lengths(x) * C % new_dim == 0
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(x)[1:]) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
