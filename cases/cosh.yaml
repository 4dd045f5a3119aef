op: cosh
extends: unary_hyperbolic
