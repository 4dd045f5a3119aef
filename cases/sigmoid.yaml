op: sigmoid
extends: unary_absolute_error
