extends: indexing
dims:
  masked: {default: shape(x)}
inputs:
  mask: {shape: [...masked], dtype: bool}
where:
  - len(broadcast(shape(x), masked)) >= 0
tolerance: {exact: true}
