op: merge_attention_states
edges: true
cases:
  - name: one_is_empty
    inputs:
      lse_a: {set: [{at: [0, null], value: -.inf}, {at: [2, 1], value: -.inf}]}
      lse_b: {set: [{at: [1, null], value: -.inf}]}

  # -inf minus -inf is NaN.
  - name: both_are_empty
    inputs:
      out_a: &zeros {set: [{at: [1], value: 0}]}
      out_b: *zeros
      lse_a: &empty {set: [{at: [1], value: -.inf}]}
      lse_b: *empty

  # exp overflows or underflows without the shift, and a half type keeps no digits after the point.
  - name: far_above_zero
    inputs: {lse_a: &high {uniform: [108, 112]}, lse_b: *high}
    dtypes: [float32, float16]
  - name: far_below_zero
    inputs: {lse_a: &low {uniform: [-112, -108]}, lse_b: *low}
    dtypes: [float32, float16]
  - name: far_apart
    inputs: {lse_a: &wide {normal: [0, 100]}, lse_b: *wide}

  # A square lse still fits when it is transposed.
  - {name: as_many_tokens_as_heads, dims: {M: 8, H: 8}}

  - {name: no_tokens, dims: {M: 0}}
