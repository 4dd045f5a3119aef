op: logical_and
extends: logical
