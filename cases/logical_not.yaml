op: logical_not
extends: unary_predicate
