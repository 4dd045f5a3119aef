op: ctc_loss
edges: true
cases:
  - name: empty_label_alone
    inputs:
      logits: {data: [[0, 0], [0, 0]], lod: {lengths: [[2]]}}
      labels: {lod: {lengths: [[0]]}}

  - name: empty_label_first
    inputs: {logits: &frames {lod: {lengths: [[3, 5, 4]]}}, labels: {lod: {lengths: [[0, 2, 2]]}}}

  - name: empty_label_in_the_middle
    inputs: {logits: *frames, labels: {lod: {lengths: [[2, 0, 1]]}}}

  - name: empty_label_last
    inputs: {logits: *frames, labels: {lod: {lengths: [[1, 3, 0]]}}}
    attrs: {blank: 4}

  # Each label has one path only: equal neighbours need a blank between them, others do not.
  - name: just_enough_frames
    inputs:
      logits: *frames
      labels: {data: [2, 2, 1, 3, 3, 1, 1, 2, 1, 2], lod: {lengths: [[2, 4, 4]]}}

  # Too few frames for a repeat; enough; fewer than symbols; none at all.
  - name: no_alignment
    inputs:
      logits: {lod: {lengths: [[2, 4, 2, 0]]}}
      labels: {data: [2, 2, 1, 3, 1, 2, 3, 4], lod: {lengths: [[2, 2, 3, 1]]}}
    grad: false

  - name: class_0_is_a_symbol
    inputs:
      logits: *frames
      labels: {data: [0, 0, 4, 0, 3, 0], lod: {lengths: [[2, 3, 1]]}}
    attrs: {blank: 2}

  # The probability of every path underflows.
  - name: long_utterance
    dims: {V: 29, longest: 130}
    inputs:
      logits: {lod: {lengths: [[400, 3]]}}
    grad: false
    tags: [deep]

  - {name: blank_past_the_end, dims: {V: 5}, attrs: {blank: 5}, raises: true}

  - name: other_number_of_sequences
    inputs: {logits: *frames, labels: {lod: {lengths: [[1, 2]]}}}
    raises: true
