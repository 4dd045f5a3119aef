op: logical_xor
extends: logical
