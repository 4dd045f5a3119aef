op: amax
extends: reductions_extreme
