op: lt
extends: comparison
