op: bitwise_left_shift
extends: bitwise_shift
