attrs:
  ceil_mode: {type: bool, default: false}
where:
  - kernel >= 1 and stride >= 1
  - 0 <= 2*padding <= kernel
