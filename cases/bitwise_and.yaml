op: bitwise_and
extends: bitwise
