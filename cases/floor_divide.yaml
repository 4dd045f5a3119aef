op: floor_divide
extends: division
