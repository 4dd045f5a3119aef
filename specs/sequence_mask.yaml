op: sequence_mask
summary: Marks the steps that lie inside each length.
meaning: |
  out[..., j] is 1 if j < length[...], else 0, for j below max_length. A
  max_length of -1 is the largest length, and one of 0 is invalid. A length
  above max_length gives all ones.
reference: opcheck.reference.sequence_layout:sequence_mask
dims:
  ...: {default: [4], rank: [1, 3], range: [1, 16]}
  longest: {default: 6, range: [1, 40], model: [2100]}
inputs:
  length: {shape: [...], dtype: int64, integers: [0, longest + 1]}
attrs:
  max_length: {type: int, default: -1, range: [-1, 40], edges: [1, 4, 9, 129]}
outputs:
  out: {shape: [..., "max(max(length), 0) if max_length == -1 else max_length"], dtype: int64}
where:
  - rank(length) >= 1
  - max_length == -1 or max_length >= 1
explore_where:
  # The output's size depends on the data, so the usual limit does not see it.
  - prod(shape(length)) * max(longest, max_length) <= 1000000
  # A kernel may as well take a largest length of 0 for the invalid max_length.
  - max_length > 0 or max(length) > 0
dtypes: [int64]
tolerance: {exact: true}
