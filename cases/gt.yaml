op: gt
extends: comparison
