# An opcheck baseline: `--baseline` fails a run that is worse, and `--update-baseline` rewrites it.
# An update keeps each `reason` and `link`, but no comments.
format: 1

backends:
  mine: mine.py

known_failures:
  - case: row_conv/edge[x=empty_first]
    backend: mine
    file: cases/row_conv.yaml
    status: crash
    checks: {float32: output}
    reason: ""
    link: ""
  - case: row_conv/two_sequences
    backend: mine
    file: cases/row_conv.yaml
    status: fail
    checks: {float32 float16: output grad}
    reason: "reads past a sequence"
    link: "https://example.org/12"

passes:
  - op: row_conv
    backend: mine
    file: cases/row_conv.yaml
    cases:
      one_sequence: {float32: output=tight purity, float16: output}
  - op: row_conv
    backend: mine
    form: module
    file: cases/row_conv.yaml
    cases:
      one_sequence: {float32: output=tight}
  - op: row_conv
    backend: reference
    file: cases/row_conv.yaml
    cases:
      one_sequence: {float64: reference}
