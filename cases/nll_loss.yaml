op: nll_loss
edges: sampled
cases:
  - name: ignored_rows
    inputs: {target: {data: [-100, 4, 0, -100, 2, 4]}, weight: {}}
    matrix: {reduction: [mean, sum, none]}

  - name: ignored_class
    inputs: {target: {data: [[3, 1], [3, 0]]}}
    attrs: {ignore_index: 3}
    tags: [quick]

  - name: all_ignored
    inputs: {target: {data: [-100, -100]}}
    matrix: {reduction: [mean, sum]}
    grad: false
    tags: [quick]

  # A kernel that multiplies by a one-hot row turns these into NaN.
  - name: only_targets_are_read
    inputs:
      x: {set: [{at: [null, 1], value: -.inf}, {at: [1], value: .nan}]}
      target: {data: [0, -100, 4]}
    grad: false
    tags: [quick]

  - name: many_rows
    inputs: {x: {shape: [4099, 2], uniform: [-4.2, -4]}}
    matrix: {reduction: [mean, sum]}
    dtypes: [float16, bfloat16]
    tags: [quick]

  - {name: target_past_the_end, dims: {V: 5}, inputs: {target: {data: [0, 5, 2]}}, raises: true}
