"""What an output of 8 or 4 bits may hold: the float32 result, correctly rounded.

An allowance of a few roundings would be half the value here. See docs/dtypes.md.
"""

import numpy as np

from opcheck.oracle import allowance, conditioning
from opcheck.oracle.allowance import ROUNDINGS, UNSTABLE, Expected, finite
from opcheck.oracle.cached import cached_property
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import (
    FLOATS,
    NARROW_FLOATS,
    POWERS_OF_TWO,
    cast,
    is_float,
    nearest,
    widen,
)
from opcheck.tensors.ragged import Array, values_of

_FLOAT32 = FLOATS["float32"].roundoff
_ROUNDINGS = UNSTABLE * ROUNDINGS  # of a float32 accumulator, as for any output
_DRAWS = 4


class NarrowOutput:
    """Raises BrokenReference."""

    def __init__(self, oracle: Oracle, key: str) -> None:
        self.oracle, self.key, self.dtype = oracle, key, oracle.dtype_of(key)
        self.unrounded = np.asarray(values_of(oracle.outputs[key]), float)

    def expected(self, got: Array) -> Expected:
        """With no allowance: it has the kernel's own value wherever that is a right one."""
        got, want = np.asarray(widen(got), float), nearest(self.unrounded, self.dtype)
        is_right = (got == want) | self._is_left_open(got)
        if not self.oracle.case.rule(self.oracle.dtype).exact:
            is_right |= np.isnan(got) & np.isnan(want)
            if not is_right.all():
                is_right |= self._is_near(got, ~is_right) & ~self._is_copied_tie(got, want)
        none = np.zeros(want.shape)
        values = np.where(is_right, got, want)
        values = values if self.dtype in NARROW_FLOATS else cast(values, "int64")
        return Expected(values, self.dtype, none, none)

    def _is_left_open(self, got: Array) -> Array:
        """What the dtype cannot hold: NaN in some, and an overflow, which may saturate or not."""
        y = self.unrounded
        if self.dtype not in NARROW_FLOATS or self.dtype == "float4_e2m1fn":
            return np.asarray(np.isnan(y))
        plain = widen(cast(y, self.dtype))
        return np.asarray((got == plain) | (np.isnan(got) & np.isnan(plain)))

    def _is_near(self, got: Array, doubted: Array) -> Array:
        """Whether a float32 result within its own error of the right one rounds to this."""
        is_near = self._is_between(got, self.unrounded, self.unrounded, 1.0)
        if (is_near | ~doubted).all():
            return is_near
        # A sum that cancels needs more room, and so does a reference that rounds by itself.
        low, high = self.unrounded, self.unrounded
        for moved in self._nearby:
            low, high = np.fmin(low, moved), np.fmax(high, moved)
        if not is_float(values_of(self.oracle.outputs[self.key])):  # they may be small indices
            low, high = np.fmax(low, self.unrounded - 1), np.fmin(high, self.unrounded + 1)
        return self._is_between(got, low, high, self._growth)

    def _is_between(self, got: Array, low: Array, high: Array, growth: float) -> Array:
        size = np.abs(finite(self.unrounded))
        # Scales that are powers of two have nothing to do with their neighbours.
        scale = (
            size if self.dtype == POWERS_OF_TWO else allowance.magnitude(size, self.oracle.floor)
        )
        error = (_ROUNDINGS + growth) * _FLOAT32 * scale
        error = error + ROUNDINGS / 2 * self.oracle.arithmetic.operands * size
        least, most = nearest(low - error, self.dtype), nearest(high + error, self.dtype)
        return np.asarray((least <= got) & (got <= most))

    @cached_property
    def _growth(self) -> float:
        oracle, outputs = self.oracle, {self.key: self.unrounded}
        found = conditioning.growth(oracle.reference, oracle.wide, outputs, oracle.rng("terms"))
        return max(found.outputs[self.key], oracle.case.rule(oracle.dtype).growth)

    @cached_property
    def _nearby(self) -> list[Array]:
        """The output for inputs that are off by their float32 error, in opposite pairs."""
        oracle = self.oracle
        size = 2 * (_ROUNDINGS + self._growth) * _FLOAT32 + 2 * oracle.arithmetic.operands
        rng, found = oracle.rng("nearby"), []
        for _ in range(_DRAWS):
            steps = {k: conditioning.jitter(x, size, rng) for k, x in oracle.float_inputs.items()}
            for sign in (1, -1):
                moved = {k: x + sign * steps[k] for k, x in oracle.float_inputs.items()}
                found.append(self._at(moved))
        return found

    def _at(self, moved: dict[str, Array]) -> Array:
        return np.asarray(self.oracle.outputs_at(moved).get(self.key, self.unrounded), float)

    def _is_copied_tie(self, got: Array, want: Array) -> Array:
        """A value that is only converted has no error, so its tie must go to even."""
        is_tie = np.asarray((got != want) & (got + want == 2 * self.unrounded))
        if not is_tie.any() or self.oracle.arithmetic.operands or self.dtype == POWERS_OF_TWO:
            return np.zeros(got.shape, bool)
        rng, inputs = self.oracle.rng("copies"), self.oracle.float_inputs
        moved = {
            k: np.asarray(x + conditioning.jitter(x, _FLOAT32, rng)) for k, x in inputs.items()
        }
        ties = self._at(moved)[is_tie]
        is_tie[is_tie.copy()] = np.any([np.isin(ties, x) for x in moved.values()], axis=0)
        return is_tie
