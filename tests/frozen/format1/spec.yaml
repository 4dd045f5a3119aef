# A spec in format 1, with every key. Later versions must read it as it stands.
format: 1
op: sample
summary: Scales packed rows, and looks up a row of a table for each.
meaning: |
  out = x * gate * factor + shift;  parts[k] = scales[k] * mix[0] + mix[1]
reference: sample.py:sample
dims:
  C: {default: 2, range: [1, 8], edges: [1, 5]}
  N: 3
  K: {default: 2, range: [1, 3], edges: []}
  V: {default: C + 3}
  ...: {default: [2], rank: [0, 1], range: [1, 4], edges: [[]]}
inputs:
  x:
    one_of: [{shape: [T, C], lod: [N]}, {shape: [T, C], lod: [G, N]}]
    at_least: 1
    at_most: 3
    finite: true
  gate: {shape: [T, C], lod: x, normal: [1, 0.5], optional: true}
  scales: {count: K, shape: [i + 1], uniform: [i, i + 1]}
  ids:
    shape: [U]
    lod: [N]
    lengths: lengths(x) + 1
    dtype: int64
    integers: [0, V]
    excluding: 1
    set: [{at: first, value: high}]
  table: {shape: [V, ...], differentiable: false}
  shift: {shape: [], data: 0.5}
  mix: {shape: [2], file: mix.npy}
attrs:
  mode: {choices: [sum, max], default: sum}
  flip: {type: bool, default: false}
  factor: {type: float, default: null, range: [0, 2], edges: [2]}
  window: {type: ints, default: [1, 1], edges: []}
  offset: {type: int, default: 0, edges: []}
  note: {type: str, default: ""}
outputs:
  out: {like: x}
  rows: {shape: [U, ...], lod: ids}
  parts: {count: K, shape: [i + 1]}
  sizes:
    one_of: [{shape: [G]}, {shape: [_]}]
    dtype: int64
    compare: sample.py:same_items
where:
  - 0 <= ids < V
  - len(window) == 2 and window >= 1
explore_where: [T <= 40]
flexible_defaults: true
independent: N
dtypes: [float64, fp32]
tolerance:
  exact: false
  floor: 1 if mode == 'sum' else 2
  growth: C
  grad_floor: max(abs(out))
  float32: {atol: 1e-4, rtol: 1e-3, grad_atol: 1e-3, grad_rtol: 1e-2}
