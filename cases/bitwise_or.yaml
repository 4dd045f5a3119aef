op: bitwise_or
extends: bitwise
