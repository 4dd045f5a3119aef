extends: elementwise_axes
dims:
  end_axes: {default: axes}
  weight_axes: {default: axes}
inputs:
  x: {finite: true}
  end: {shape: [...end_axes], finite: true}
  weight: {shape: [...weight_axes], dtype: [T, float32, float64], uniform: [-0.25, 1.25], finite: true}
attrs:
  weight_scalar: {type: number, default: null, replaces: weight, added: true, edges: [0.1]}
where: ["not given(weight) or dtype(weight) == 'T' or rank(weight) == 0"]
dtypes: [float32, bfloat16, float64, float16]
