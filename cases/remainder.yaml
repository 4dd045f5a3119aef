op: remainder
extends: remainders
