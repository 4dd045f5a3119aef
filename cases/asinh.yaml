op: asinh
extends: [unary_real, unary_signed_zero]
