extends: [binary_broadcasts, binary_integers, binary_floats, binary_float_promotion]
