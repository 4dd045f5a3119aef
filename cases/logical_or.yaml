op: logical_or
extends: logical
