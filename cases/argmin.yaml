op: argmin
extends: reductions_arg
