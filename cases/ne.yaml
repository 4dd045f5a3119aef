op: ne
extends: comparison
