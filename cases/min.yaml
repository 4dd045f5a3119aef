op: min
extends: reductions_arg
