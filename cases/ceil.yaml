op: ceil
extends: unary_rounding
