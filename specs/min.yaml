op: min
extends: reductions_with_indices
summary: Minimum along one axis, with its index.
reference: opcheck.reference.reductions:min_
