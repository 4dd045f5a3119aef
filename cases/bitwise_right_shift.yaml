op: bitwise_right_shift
extends: bitwise_shift
