op: argmax
extends: reductions_arg
