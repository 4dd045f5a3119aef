op: triu
extends: movement_triangle
