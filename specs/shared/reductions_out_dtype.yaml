# A sum or a product, which widens integers and can be asked for another dtype.
attrs:
  out_dtype:
    choices: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8, bool]
    default: null
    edges: [float32]
outputs:
  out: {dtype: "out_dtype or (int64 if x in (int32, int16, int8, uint8, bool) else x)"}
