op: isnan
extends: unary_predicate
