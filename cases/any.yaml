op: any
extends: reductions_logical
