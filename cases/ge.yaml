op: ge
extends: comparison
