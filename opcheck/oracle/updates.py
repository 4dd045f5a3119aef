"""What is expected of an output that is written into an input. See docs/updates.md."""

from dataclasses import replace

import numpy as np

from opcheck.oracle import allowance, conditioning
from opcheck.oracle.allowance import UNSTABLE, Expected, finite
from opcheck.oracle.cached import cached_property
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import FLOATS, cast, widen
from opcheck.tensors.ragged import Array, values_of

_STORES = 2  # units in the last place: a step may scale the tensor, store it, and then add to it
_NUDGE = 2.0**-30
_DRAWS = 4


class Update:
    """Of the output `key`, which updates the input `target`. Raises BrokenReference."""

    def __init__(self, oracle: Oracle, key: str, target: str) -> None:
        self.oracle, self.key, self.target = oracle, key, target
        self.before, self.after = values_of(oracle.wide[target]), values_of(oracle.outputs[key])

    @property
    def is_unchanged(self) -> Array:
        return np.asarray(
            (self.after == self.before) | (np.isnan(self.after) & np.isnan(self.before))
        )

    @cached_property
    def is_untouched(self) -> Array:
        """Unchanged on other values too, and so not by an accident of arithmetic."""
        if self.before.dtype.kind != "f":
            other = ~self.before if self.before.dtype == bool else self.before ^ 1
            moved = {self.target: np.asarray(other)}
        else:
            moved = self._jittered("untouched", 2.0**-12)
            other = finite(moved[self.target])
            moved[self.target] = np.where(other == 0, 2.0**-12, other)
        return np.asarray(self.is_unchanged & (self._at(moved) == moved[self.target]))

    def without_rounding_of_old(self, got: Array) -> Array:
        """With the right value where `got` is within a rounding of an old value that it uses.

        `old + weight * (new - old)` rounds at the size of `old`, however little of that is left.
        """
        old, dtype = finite(self.before), self.oracle.dtype_of(self.key)
        is_used = self._at({self.target: np.asarray(old * (1 + 2.0**-12))}) != self.after
        with np.errstate(all="ignore"):
            is_near = np.abs(widen(got) - self.after) <= _STORES * FLOATS[dtype].ulp(old)
        return np.where(is_used & is_near, cast(self.after, dtype), got)

    def _jittered(self, purpose: object, size: float) -> dict[str, Array]:
        rng, inputs = self.oracle.rng("update", purpose), self.oracle.float_inputs
        return {k: np.asarray(x + conditioning.jitter(x, size, rng)) for k, x in inputs.items()}

    def _at(self, moved: dict[str, Array]) -> Array:
        """The case's own result, if these values leave the op's domain."""
        after = self.oracle.outputs_at(moved)
        return after.get(self.key, np.where(self.is_unchanged, moved[self.target], self.after))

    def expected(self, is_thorough: bool) -> Expected:
        """The allowance of the change, and the rounding of the sum. Thoroughness widens it."""
        oracle, dtype = self.oracle, self.oracle.dtype_of(self.key)
        arithmetic = oracle.arithmetic_of(self.key)
        with np.errstate(all="ignore"):
            change = finite(self.after - self.before)
            size = np.abs(change) + (self._sensitivity(change) if is_thorough else 0.0)
        whole = np.maximum(np.abs(finite(self.before)), np.abs(finite(self.after)))
        terms = oracle.growth.outputs[self.key] if is_thorough else 1.0
        growth = max(terms, oracle.case.rule(oracle.dtype).growth)
        scale = allowance.magnitude(np.asarray(size), oracle.floor)
        ulp, accumulator = FLOATS[dtype].ulp(whole), arithmetic.roundoffs(dtype)[1]
        # Each term that is added straight into the tensor is rounded at the size of the tensor.
        slack = (_STORES + terms - 1) * accumulator * whole
        if is_thorough:  # what the tensor's own size does not explain: a step that cancels
            steps = np.maximum(oracle.rounding[self.key] - 4 * whole, 0.0)
            slack = slack + 4 * UNSTABLE * accumulator * steps
        of_change = allowance.derived(change, dtype, arithmetic, scale, growth, slack)
        assert of_change.tight is not None
        standard, tight = of_change.standard + (_STORES - 0.5) * ulp, of_change.tight + ulp / 2
        return replace(of_change, values=self.after, standard=standard, tight=tight)

    def _sensitivity(self, change: Array) -> Array:
        total = np.zeros(change.shape)
        for draw in range(_DRAWS):
            moved = self._jittered(draw, _NUDGE)
            total = np.hypot(total, finite(self._at(moved) - moved[self.target] - change))
        return np.asarray(total / (_NUDGE * np.sqrt(_DRAWS)))
