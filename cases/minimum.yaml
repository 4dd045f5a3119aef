op: minimum
extends: extremum
