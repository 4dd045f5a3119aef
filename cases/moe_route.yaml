op: moe_route
edges: true
cases:
  - name: ties
    inputs: {logits: {data: [[1, 3, 3, 0, 3, 2], [0, 0, 0, 0, 0, 0], [2, 1, 1, 4, 1, 1]]}}
    matrix: {k: [2, 4], scoring_func: [softmax, sigmoid]}
    grad: false

  # A kernel that marks a chosen expert with a score of 0 picks it again.
  - name: scores_of_zero
    inputs: {logits: {data: [[200, 0, -3, 1], [-.inf, -.inf, 2, -.inf], [-150, 1, -160, -170]]}}
    attrs: {k: 3}
    matrix: {renormalize: [true, false]}
    grad: false

  # A search for the largest must not start at 0, and exp underflows without the shift.
  - name: far_below_zero
    inputs: {logits: {uniform: [-204, -198]}}
    dtypes: [float64, float32]

  - name: every_expert
    dims: {E: 8}
    attrs: {k: 8}

  # The best experts are at the ends, where a lost tail would otherwise seldom show.
  - name: many_experts
    dims: {M: 5}
    inputs: {logits: {set: [{at: [null, 0], value: 8}, {at: [null, -1], value: 9}]}}
    attrs: {k: 8}
    matrix: {E: [128, 160, 256, 384, 513]}
    dtypes: [float32, bfloat16]
    grad: false

  - name: many_tokens
    dims: {M: 4099, E: 16}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 1
    grad: false
    tags: [quick]

  - {name: no_tokens, dims: {M: 0}}
  - {name: k_above_the_experts, inputs: {logits: {shape: [3, 4]}}, attrs: {k: 5}, raises: true}
