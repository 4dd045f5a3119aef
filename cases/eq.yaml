op: eq
extends: comparison
