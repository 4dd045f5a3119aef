op: relu_
extends: unary_exact
