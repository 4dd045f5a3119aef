# An opcheck baseline: `--baseline` fails a run that is worse, and `--update-baseline` rewrites it.
# An update keeps each `reason` and `link`, but no comments.
format: 1
bundled: on request

backends:
  mine: mine.py

known_failures:
  - case: scale/a
    backend: mine
    status: fail
    checks: {float32: output grad, float16: output}
    reason: ""
    link: ""
    measured:
      float32 output: {kind: values, tensor: out, wrong: 4, error: 0.0001, ratio: 50}
      float32 grad: {kind: nan, tensor: "grad x", wrong: 4, nan: 4, seed: 3}
      float16 output: any
