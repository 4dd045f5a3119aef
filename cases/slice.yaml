op: slice
extends: movement_slice
