op: all
extends: reductions_logical
