"""Float64 gradients that others propose, each used only once the reference's slope confirms it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from opcheck.oracle.allowance import finite
from opcheck.oracle.conditioning import jitter
from opcheck.oracle.gradients import Gradients, Point
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.tensors.ragged import Array, Tensor

_AT_ODDS = 1000  # times the error of a numeric slope
_ROUNDING, _DRAWS = 2.0**-30, 4

# From inputs and cotangents in float64 to gradients, all by key; None where it has none.
Propose = Callable[[Mapping[str, Tensor], Mapping[str, Array]], Mapping[str, Array] | None]


@dataclass(frozen=True)
class Proposer:
    propose: Propose
    warning: str = ""  # for the result, should the proposal be wrong


class Proposal:
    """One gradient, at the case's own values and near them."""

    is_complete = True

    def __init__(self, gradients: Gradients, propose: Propose) -> None:
        self.gradients, self.propose = gradients, propose
        self._at: dict[Point, Array | None] = {}

    def gradient(self, point: Point = None) -> Array | None:
        if point not in self._at:
            self._at[point] = self._ask(self.propose, *self.gradients.point(point))
        return self._at[point]

    def _ask(self, propose: Propose, x: Array, w: Array) -> Array | None:
        differences = self.gradients.differences
        grads = propose(differences.tensors(x), differences.outputs.unpack(w))
        shapes = differences.inputs.shapes
        if grads is None or any(
            key not in grads or grads[key].shape != shapes[key] for key in shapes
        ):
            return None
        gradient = differences.inputs.pack(grads)
        return (
            gradient if differences.moves_all else np.where(differences.reach > 0, gradient, np.nan)
        )

    def miss(self) -> float | None:
        """How far it is from the numeric slopes, over their error; None if there is no gradient."""
        if (gradient := self.gradient()) is None:
            return None
        return max(self.gradients.misses(gradient))

    def at(self, point: Point, indices: Array | None = None) -> Array:
        gradient = self.gradient(point)
        return np.full(self.gradients.differences.x.size, np.nan) if gradient is None else gradient

    def rounding(self) -> Array | None:
        """How far it moves when every step of the reference rounds, per unit of roundoff."""
        oracle, differences = self.gradients.oracle, self.gradients.differences
        rng, total = oracle.rng("backward rounding"), np.zeros(differences.x.size)
        if (rounding := oracle.reference.with_rounding(_ROUNDING, rng)) is None:
            return None
        for _ in range(_DRAWS):
            w = self.gradients.w + jitter(self.gradients.w, _ROUNDING, rng)
            try:
                moved = self._ask(_vjp_of(rounding, differences.names), differences.x, w)
            except BrokenReference:
                return None
            if moved is not None:
                change = np.abs(finite(moved - self.at(None))) / _ROUNDING
                total = np.hypot(total, np.where(change < 2.0**20 * differences.size, change, 0))
        return total / np.sqrt(_DRAWS)


def _vjp_of(reference: Reference, names: Sequence[str]) -> Propose:
    return lambda inputs, cotangents: reference.vjp(inputs, cotangents, names)


def from_reference(gradients: Gradients) -> Proposal | None:
    """Raises BrokenReference if the reference's backward pass contradicts its forward pass."""
    reference = gradients.oracle.reference
    proposal = Proposal(gradients, _vjp_of(reference, gradients.differences.names))
    if (miss := proposal.miss()) is None or miss <= 1:
        return None if miss is None else proposal
    if _AT_ODDS < miss < np.inf and not gradients.has_hidden_kinks:
        worst = max(gradients.input_slopes, key=lambda s: gradients.miss(proposal.at(None), s))
        name = next(name for name, span in gradients.spans.items() if span == worst.span)
        raise BrokenReference(
            f"the reference {reference.code} cannot be trusted: its own gradient of {name} is at "
            "odds with its numeric gradient\nlook for a detach(), a no_grad() or a wrong backward "
            "pass in it"
        )
    return None


def certify(gradients: Gradients, proposers: Sequence[Proposer]) -> tuple[Proposal | None, str]:
    """The first proposal that is right, and a warning about any that was wrong."""
    warning = ""
    if proposal := from_reference(gradients):
        return proposal, warning
    for proposer in proposers:
        proposal = Proposal(gradients, proposer.propose)
        if (miss := proposal.miss()) is not None and miss <= 1:
            return proposal, warning
        is_defined = miss is not None and not gradients.leaves_domain
        if is_defined and proposer.warning and not gradients.has_hidden_kinks:
            warning = proposer.warning
    return None, warning
