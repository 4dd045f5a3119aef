op: trunc
extends: unary_rounding
