op: erf
extends: [unary_absolute_error, unary_signed_zero]
