op: sinh
extends: [unary_hyperbolic, unary_signed_zero]
