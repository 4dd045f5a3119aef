op: cross_entropy
edges: true
cases:
  - name: ignored_rows
    inputs: {target: {data: [-100, 4, 0, -100, 2]}}
    matrix: {reduction: [mean, sum, none], label_smoothing: [0, 0.2]}

  - name: ignored_class
    inputs: {target: {data: [3, 1, 3, 0]}}
    attrs: {ignore_index: 3}

  - name: all_ignored
    inputs: {target: {data: [-100, -100]}}
    grad: false
    matrix: {reduction: [mean, sum]}

  - {name: only_smoothing, attrs: {label_smoothing: 1}}

  # The probability of the first target underflows; that of the second rounds to 1.
  - name: far_apart
    inputs:
      logits: {data: [[-400, 400, 0], [-400, 400, 0], [3, 2, -200]]}
      target: {data: [0, 1, 1]}
    attrs: {reduction: none}

  # In both, a sum on the way is beyond float16, though the result is not.
  - name: mean_of_many_large_losses
    inputs:
      logits: {shape: [400, 2], set: [{at: [null, 1], value: 200}]}
      target: {data: 0}

  - name: smoothing_over_a_vocabulary
    dims: {B: 2, V: 8200}
    attrs: {label_smoothing: 0.1}
    tags: [deep]

  - name: forbidden_class
    inputs:
      logits: {set: [{at: [null, 1], value: -.inf}]}
      target: {data: [0, 2, 4]}
    grad: false

  - name: nan_in_an_ignored_row
    inputs:
      logits: {set: [{at: [1, 2], value: .nan}]}
      target: {data: [0, -100, 4]}
    matrix: {label_smoothing: [0, 0.2]}
    grad: false
    tags: [deep]

  - name: target_past_the_end
    dims: {V: 5}
    inputs: {target: {data: [0, 5, 2]}}
    raises: true

  - name: other_number_of_targets
    inputs: {logits: {shape: [4, 5]}, target: {shape: [3]}}
    raises: true

  - name: nan_beside_the_target
    inputs:
      logits: {set: [{at: [1, 3], value: .nan}]}
      target: {data: [0, 2, 4]}
    matrix: {reduction: [mean, none]}
    grad: false
    tags: [quick]

  - name: whole_vocabulary
    dims: {V: 151936}
    inputs:
      # Confident rows have a small loss, beside which the smoothing shows even in bfloat16.
      logits: {normal: [0, 2], set: [{at: [0, 151935], value: 12}, {at: [2, 70000], value: 11}]}
      target: {data: [151935, -100, 70000]}
    matrix: {label_smoothing: [0, 0.1]}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: class_weights
    inputs: {target: {data: [-100, 4, 0, 4, 2]}, weight: {}}
    matrix: {reduction: [mean, none], label_smoothing: [0, 0.2]}
    dtypes: [float32, bfloat16]
    tags: [quick]
