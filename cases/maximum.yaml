op: maximum
extends: extremum
