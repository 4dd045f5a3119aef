op: amin
extends: reductions_extreme
