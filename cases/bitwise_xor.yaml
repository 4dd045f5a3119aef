op: bitwise_xor
extends: bitwise
