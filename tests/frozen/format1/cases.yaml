# A case file in format 1, with every key. Later versions must read it as it stands.
format: 1
op: sample
edges: true
scan:
  dims: {C: {range: [1, 4]}, N: 2, ...: {rank: [0, 1]}}
  attrs: {mode: {choices: [max]}}
  lengths: {range: [0, 5]}
  inputs: {x: {variant: 0, uniform: [0, 1]}}
  absent: [gate]
  dtypes: [float64]
  tolerance: {floor: 2}
  elements: 1000
cases:
  - name: generated
    dims: {C: 3, ...: [1, 2]}
    inputs:
      x: {variant: 1, lod: {pattern: ones}, normal: [0, 1]}
      gate: {}
      scales: {uniform: [-2, 2]}
      ids: {integers: [0, 3], excluding: 0, set: [{at: [0], value: 0}]}
    attrs: {window: [2, 3], note: text}
    matrix: {mode: [sum, max], K: [1]}
    grad: [x, scales]
    grad_outputs: [out]
    dtypes: [float32]
    tolerance:
      exact: false
      floor: 3
      float64: {atol: 1e-8}
      float32: {rtol: 0}
      float16: {grad_atol: 1}
      bfloat16: {grad_rtol: 1}
    tags: [deep, mine]

  - name: answered
    inputs:
      x: {data: [[1, 2], [3, 4]], lod: &lod {lengths: [[2, 0]]}}
      scales: [{data: 1}, {file: mix.npy}]
      ids: {data: [2, 0], dtype: int64, lod: {offsets: [[0, 1, 2]]}}
      table: {shape: [3], data: [10, 20, 30]}
    attrs: {factor: 2}
    expect:
      source: worked out from the definition
      dtype: float64
      outputs:
        out: {data: [[2.5, 4.5], [6.5, 8.5]], lod: *lod}
        rows: {data: [30, 10]}
        parts: [{data: [5]}, {data: [7, 9]}]
        sizes: {data: [0, 2]}
      cotangents:
        out: {data: 1, shape: [2, 2]}
        parts: [{data: [1]}, {data: [1, -1]}]
      grads:
        x: {data: [[2, 2], [2, 2]], lod: *lod}
        scales: [{data: [2]}, {data: [2, -2]}]

  - name: invalid
    inputs: {x: {shape: [2, 2], lod: null, raw: true}}
    grad: false
    raises: [TypeError, ValueError]
