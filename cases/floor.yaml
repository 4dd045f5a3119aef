op: floor
extends: unary_rounding
