op: select_scatter
extends: movement_select
cases:
  - name: special_values
    inputs: {x: {data: .inf}, src: {data: -0.0, set: [{at: last, value: .nan}]}}
    grad: false
    tags: [quick]

  - name: beyond_53_bits
    inputs: {x: {data: 9007199254740993}, src: {data: -9007199254740995}}
    dtypes: [int64]
    tags: [quick]
