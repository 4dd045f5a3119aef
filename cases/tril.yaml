op: tril
extends: movement_triangle
