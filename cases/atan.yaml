op: atan
extends: [unary_real, unary_signed_zero, unary_saturating]
