op: max
extends: reductions_with_indices
summary: Maximum along one axis, with its index.
reference: opcheck.reference.reductions:max_
