op: isinf
extends: unary_predicate
