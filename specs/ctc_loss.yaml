op: ctc_loss
summary: Connectionist temporal classification loss of each sequence of logits.
meaning: |
  A path picks one class for each frame, with the probabilities softmax(logits).
  It spells what is left when repeats are merged and blanks then dropped.

      out[n] = -log(the probability of all paths that spell label n)

  out[n] is infinite where no path does: equal neighbours in a label need a blank
  between them. An empty label is spelt by blanks alone, or by no frames at all.
  A label never holds the blank.
reference: opcheck.reference.losses:ctc_loss
dims:
  N: {default: 3, range: [1, 6], edges: [1, 2, 9], model: [17]}
  V: {default: 5, range: [2, 40], edges: [2, 3, 8, 9, 33, 129], model: [40, 1024]}
  longest: {default: 40, range: [0, 40], edges: [0, 1]} # of the labels that are generated
flexible_defaults: true
inputs:
  logits: {shape: [T, V], lod: [N]}
  labels:
    shape: [U]
    lod: [N]
    # As long as always has a path, so that the loss has a gradient.
    lengths: min((lengths(logits) + 1) // 2, longest)
    dtype: int64
    integers: [0, V]
    excluding: blank
attrs:
  blank: {type: int, default: 0, range: [0, 4], edges: [1, 4]}
outputs:
  out: {shape: [N]}
where:
  - 0 <= blank < V
  - 0 <= labels < V
  - labels != blank
explore_where:
  - max(lengths(logits)) <= 129
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  floor: 1
  # A gradient is the exp of a difference of log probabilities, each as large as the loss.
  grad_floor: max(out)
