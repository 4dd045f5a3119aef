extends: unary_smooth
cases:
  - name: integers
    inputs: {x: {shape: [67, 1], integers: [-9, 10]}}
    dtypes: [int64, int32, int16, int8, uint8, bool]
    tags: [quick]

  - {name: high_bit, inputs: {x: {data: [[128], [200], [255]]}}, dtypes: [uint8], tags: [quick]}

  - name: beyond_32_bits
    inputs: {x: {data: [[2147483648], [-4294967296], [1099511627776]]}}
    dtypes: [int64]
    tags: [quick]
