op: max
extends: reductions_arg
