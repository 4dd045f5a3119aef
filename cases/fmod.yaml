op: fmod
extends: [remainders, binary_signed_zeros]
