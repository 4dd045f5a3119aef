"""Repeating rows or sequences as another tensor's LoD says."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_ragged
from opcheck.backends.torch.kernels.sequence_layout import copies


@kernel("sequence_expand")
def sequence_expand(x: Any, y: Ragged[Tensor], ref_level: int) -> Any:
    require_ragged("y", y, 1, 2)
    require(-1 <= ref_level < len(y.offsets), f"y has no level {ref_level}")
    counts = y.lengths[ref_level]
    values = x.values if isinstance(x, Ragged) else x
    require(values.dim() >= 2, "x must have at least two axes")
    if not isinstance(x, Ragged):
        require(len(x) == len(counts), "x must have one row per count")
        return copies(x, torch.repeat_interleave(counts))
    require_ragged("x", x)
    require(len(x.lengths[0]) == len(counts), "x must have one sequence per count")
    lengths = x.lengths[0].repeat_interleave(counts)
    offsets = functional.pad(lengths.cumsum(0), (1, 0))
    shifts = (x.offsets[0][:-1].repeat_interleave(counts) - offsets[:-1]).repeat_interleave(lengths)
    rows = shifts + torch.arange(len(shifts), device=shifts.device)
    return Ragged(copies(values, rows), [offsets])
