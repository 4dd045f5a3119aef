op: argmax
extends: reductions_arg
summary: Index of the largest element along one axis, or of all.
reference: opcheck.reference.reductions:argmax
