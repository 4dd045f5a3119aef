op: le
extends: comparison
