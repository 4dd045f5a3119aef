op: sequence_pad
summary: Pads packed sequences to one length, as a dense batch.
meaning: |
  out[n] is sequence n followed by rows of pad_value, and length[n] its length.
  A padded_length of -1 is that of the longest sequence. A shorter one is
  invalid: nothing is cut off.
reference: opcheck.reference.sequence_layout:sequence_pad
dims:
  N: {default: 3, range: [1, 6]}
  ...: {default: [2], rank: [1, 3], range: [1, 16], model: [[512]]}
inputs:
  x:
    shape: [T, ...]
    lod: [N]
    at_most: padded_length if padded_length >= 0 else 2**31
attrs:
  pad_value: {type: float, default: 0, range: [-4, 4], edges: [-1.5]}
  padded_length: {type: int, default: -1, range: [-1, 40], edges: [8, 33]}
outputs:
  out: {shape: [N, "max(lengths(x)) if padded_length == -1 else padded_length", ...]}
  length: {shape: [N], dtype: int64}
where:
  - rank(x) >= 2
  - padded_length == -1 or padded_length >= max(lengths(x))
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - N <= 4096 and prod(shape(x)[1:]) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance: {exact: true}
