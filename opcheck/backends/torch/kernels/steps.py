"""Regroups packed sequences by time step, so that a recurrence handles all of them at once."""

from dataclasses import dataclass

import torch
from torch import Tensor


@dataclass(frozen=True)
class Steps:
    order: Tensor  # the sequences, longest first: those still running are always a prefix
    rows: Tensor  # the rows of step 0, then those of step 1, and so on
    sizes: list[int]  # how many sequences each step has

    @classmethod
    def of(cls, offsets: Tensor, is_reverse: bool = False) -> "Steps":
        lengths, order = offsets.diff().sort(descending=True, stable=True)
        step = torch.arange(int(lengths[:1].sum()), device=offsets.device)[:, None]
        running = step < lengths
        rows = offsets[order] + (lengths - 1 - step if is_reverse else step)
        return cls(order, rows[running], running.sum(1).tolist())

    def split(self, values: Tensor) -> tuple[Tensor, ...]:
        return values.index_select(0, self.rows).split(self.sizes) if self.sizes else ()

    def start(self, initial: Tensor | None, like: Tensor, width: int) -> Tensor:
        """An initial state, in the order of the steps; zeros if there is none."""
        if initial is None:
            return like.new_zeros(len(self.order), width)
        return initial.to(like.dtype).index_select(0, self.order)

    def join(self, results: list[Tensor], state: Tensor) -> Tensor:
        """Each step's results back on their own rows. `state` has the shape of one row."""
        return torch.cat(results or [state[:0]]).index_select(0, self.rows.argsort())
