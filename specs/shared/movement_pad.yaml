# Padding with elements of x itself. Each op gives `padding` its length.
extends: movement
attrs:
  padding: {type: ints, range: [-1, 3]}
outputs:
  out: {shape: ["...padded(shape(x), padding)"]}
where:
  - 1 <= rank(x) - len(padding) // 2 <= 2
  - min(shape(x)[-1 - len(padding) // 2:]) >= 1
  - min(padded(shape(x), padding)[-len(padding) // 2:]) >= 1
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]
