"""Distances. `compute_mode` only chooses an algorithm."""

from opcheck.record.translation import same

same("cdist", fused=True, x1="x", x2="y", compute_mode=None)
same("_cdist_forward", op="cdist", x1="x", x2="y", compute_mode=None)
same("_pdist_forward", op="pdist")
