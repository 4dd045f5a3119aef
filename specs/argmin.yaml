op: argmin
extends: reductions_arg
summary: Index of the smallest element along one axis, or of all.
reference: opcheck.reference.reductions:argmin
