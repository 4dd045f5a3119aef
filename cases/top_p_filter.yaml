op: top_p_filter
edges: true
cases:
  - name: ties_at_the_threshold
    inputs:
      logits: {data: [[1, 3, 1, 1, -2, 1], [0, 0, 0, 0, 0, 0], [2, -1, 2, 0, 2, -3]]}
      top_p: {data: [0.75, 0.4, 0.1]}

  # The token that crosses top_p stays, and so the likeliest always does.
  - name: one_token_is_enough
    inputs:
      logits: {shape: [3, 9], set: [{at: [null, 4], value: 6}]}
      top_p: {data: [0, 0.0001, 0.5]}

  - {name: keep_everything, inputs: {top_p: {data: 1}}}

  - name: after_top_k
    inputs: {logits: {shape: [3, 200], set: [{at: [null, [0, 190]], value: -.inf}]}}

  # Each probability is too small to add to a sum in a half type.
  - name: vocabulary
    inputs:
      logits: {shape: [2, 128256], normal: [0, 2], set: [{at: [null, -1], value: 9}]}
      top_p: {data: [0.5, 0.95]}
    dtypes: [float32, bfloat16, float16]
    max_dtypes: 2
    tags: [quick]

  - {name: no_rows, dims: {B: 0}}
