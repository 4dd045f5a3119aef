op: neg
extends: [unary_exact, unary_signed_zero]
