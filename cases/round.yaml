op: round
extends: unary_rounding
