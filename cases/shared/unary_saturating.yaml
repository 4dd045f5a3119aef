# For an op that levels off, or becomes a line.
cases:
  # Exponentials of these overflow, though no result or gradient does.
  - name: saturated
    inputs: {x: {data: [[-10000], [-750], [-90], [-30], [-12], [-1], [0.5], [12], [30], [90], [750], [10000]]}}
    dtypes: [float64, float32, float16, bfloat16]
    tags: [quick]
