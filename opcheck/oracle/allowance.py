"""How far a result may lie from the expected one, and how far it does. See docs/numerics.md."""

import math
from dataclasses import dataclass, replace

import numpy as np

from opcheck.oracle.cached import cached_property
from opcheck.results import Grade
from opcheck.spec.tolerance import Written
from opcheck.tensors.dtypes import (
    ANY_FLOAT,
    FLOATS,
    NARROW_FLOATS,
    QUANTISED,
    Precision,
    cast,
    rounded,
    widen,
)
from opcheck.tensors.ragged import Array

ROUNDINGS = 8  # how many roundings of an intermediate a correct kernel may pile up
UNSTABLE = 4  # how much more a correct algorithm, such as Winograd's, may lose in an accumulator
_ACCUMULATOR = FLOATS["float32"].roundoff


@dataclass(frozen=True)
class Expected:
    """The right values of one tensor, each with its allowance."""

    values: Array  # in float64
    dtype: str
    standard: Array
    tight: Array | None = None  # a written allowance has no grades
    checked: Array | None = None  # where only a sample of the elements is known

    def compare(self, got: Array) -> "Comparison":
        with np.errstate(all="ignore"):
            values = cast(got, "float64") if self.dtype in ANY_FLOAT else widen(got)
            return Comparison(self, values, np.asarray(self._error(values)))

    def _error(self, got: Array) -> Array:
        want = self.values
        if self.dtype in NARROW_FLOATS:
            same, error = (got == want) | (np.isnan(got) & np.isnan(want)), np.abs(got - want)
            return np.where(same, 0.0, np.where(np.isnan(error), np.inf, error))
        if self.dtype not in FLOATS:
            return np.where(got == want, 0.0, np.maximum(1.0, np.abs(got * 1.0 - want)))
        error = np.abs(got - want)
        precision = FLOATS[self.dtype]
        if not all_finite(error):
            # What rounds to infinity, or lies within its allowance of doing so, may be infinite.
            beyond = np.maximum(precision.largest - np.sign(got) * want, 0)
            overflows = np.isinf(got) & (np.abs(want) > precision.largest / 2)
            error = np.where(overflows, beyond, error)
            same = (got == want) | (np.isnan(got) & np.isnan(want))
            error = np.where(same, 0.0, np.where(np.isfinite(error), error, np.inf))
        if self.tight is not None and self.standard.any():
            error = np.where((got == 0) & (np.abs(want) < precision.smallest_normal), 0.0, error)
        return error if self.checked is None else np.where(self.checked, error, 0.0)


@dataclass(frozen=True)
class Comparison:
    expected: Expected
    got: Array
    error: Array

    def allowed(self, tight: bool = False) -> Array:
        expected = self.expected
        return expected.tight if tight and expected.tight is not None else expected.standard

    def wrong(self, tight: bool = False) -> Array:
        return np.asarray((self.error > self.allowed(tight)) | (self.error == np.inf))

    def ratios(self, tight: bool = False) -> Array:
        with np.errstate(all="ignore"):
            ratios = np.where(self.error > 0, self.error / self.allowed(tight), 0.0)
        return np.where(np.isnan(ratios), np.inf, ratios)

    @cached_property
    def ratio(self) -> float:
        if not np.count_nonzero(self.error):
            return 0.0
        with np.errstate(all="ignore"):
            largest = float(np.max(self.error / self.expected.standard, initial=0.0))
        return largest if largest == largest else float(self.ratios().max(initial=0.0))

    @cached_property
    def grade(self) -> Grade | None:
        if self.expected.tight is None or self.ratio > 1:
            return None
        return "standard" if (self.error > self.expected.tight).any() else "tight"

    def needs_second_look(self, tight: bool) -> bool:
        """Whether a wider allowance could change the status, or the grade."""
        if self.grade != "standard":
            return self.ratio > 1
        is_half = FLOATS[self.expected.dtype].roundoff > _ACCUMULATOR
        return tight or not is_half or bool(np.mean(self.wrong(tight=True)) < 0.05)

    @property
    def stray(self) -> Array:
        """Where one side is NaN or infinite, and the other is not."""
        return np.asarray(self.error == np.inf)


def all_finite(values: Array) -> bool:
    if values.dtype == np.float64 and math.isfinite(np.vdot(values, values)):  # the quickest way
        return True
    return bool(np.isfinite(values).all())


def finite(values: Array) -> Array:
    """With 0 for NaN and infinity. It may be the array itself."""
    if isinstance(values, np.ndarray) and values.dtype.kind == "f" and all_finite(values):
        return values
    return np.where(np.isfinite(values), values, 0.0)


def rms(values: Array) -> float:
    if 1e-200 < (squares := float(np.vdot(values, values))) < 1e200:
        return math.sqrt(squares / values.size)
    largest = float(np.abs(values).max(initial=0.0))
    return largest and largest * float(np.sqrt(np.mean(np.square(values / largest))))


def exact(want: Array, dtype: str) -> Expected:
    is_quantised = dtype in QUANTISED and want.dtype.kind == "f"
    values = widen(rounded(want, dtype)) if dtype in ANY_FLOAT or is_quantised else want
    none = np.zeros(want.shape)
    return Expected(values, dtype, none, none)


def written(want: Array, dtype: str, bounds: Written, slack: Array | float = 0.0) -> Expected:
    """`slack` is how uncertain `want` itself is."""
    allowed = bounds.atol + bounds.rtol * np.abs(finite(want)) + slack
    if bounds.ulp is not None:
        want = exact(want, dtype).values
        allowed = allowed + bounds.ulp * FLOATS[dtype].ulp(finite(want))
    return Expected(want, dtype, np.asarray(allowed))


def magnitude(size: Array, floor: float, checked: Array | None = None) -> Array:
    """The size of the intermediates behind each element: its own, its row's, and the floor."""
    if size.ndim == 0 or size.size == 0:
        return np.asarray(2 * size + floor)
    count = size.shape[-1] if checked is None else np.maximum(checked.sum(-1, keepdims=True), 1)
    if size.min() > 1e-100 and size.max() < 1e100:  # so the squares are in range
        return size + (np.sqrt(np.vecdot(size, size)[..., None] / count) + floor)
    peak = np.maximum(size.max(-1, keepdims=True), np.finfo(float).tiny)
    return size + peak * np.sqrt(np.square(size / peak).sum(-1, keepdims=True) / count) + floor


@dataclass(frozen=True)
class Arithmetic:
    """How finely a correct kernel computes."""

    working: Precision  # of its intermediates, at the coarsest
    operands: float = 0.0  # the roundoff of its products' operands, where it declares one

    def roundoffs(self, dtype: str) -> tuple[float, float]:
        """Of an intermediate, and of an accumulator, behind a result of this dtype."""
        u = max(self.working.roundoff, FLOATS[dtype].roundoff)
        return u, min(u, _ACCUMULATOR)


def factors(dtype: str, arithmetic: Arithmetic, growth: float) -> tuple[float, float]:
    """The standard and the tight allowance, per unit of `magnitude`."""
    u, u_sum = arithmetic.roundoffs(dtype)
    unstable = (UNSTABLE - 1) * (ROUNDINGS + min(growth, 64))
    standard = ROUNDINGS * u + (growth + unstable) * u_sum
    return standard, (ROUNDINGS + growth) * u_sum + arithmetic.operands


def derived(
    want: Array,
    dtype: str,
    arithmetic: Arithmetic,
    scale: Array,
    growth: float,
    slack: Array | float = 0.0,
    checked: Array | None = None,
) -> Expected:
    """`scale` is the `magnitude`; `growth` is how a sum's rounding grows with its terms."""
    ulp, scale = FLOATS[dtype].ulp(finite(want)), scale + arithmetic.working.smallest_normal
    wide, narrow = factors(dtype, arithmetic, growth)
    standard, tight = ulp + wide * scale + slack, ulp / 2 + narrow * scale + slack
    return Expected(want, dtype, np.asarray(standard), np.asarray(tight), checked)


def widened(
    expected: Expected, arithmetic: Arithmetic, rounding: Array | None, extra: Array | float = 0.0
) -> Expected:
    """With room for the `rounding` of intermediates, and `extra` roundings of an accumulator."""
    assert expected.tight is not None
    u, u_sum = arithmetic.roundoffs(expected.dtype)
    standard, tight = expected.standard, expected.tight
    if rounding is not None:
        ulp, scale = FLOATS[expected.dtype].ulp(finite(expected.values)), magnitude(rounding, 0.0)
        standard = np.maximum(standard, ulp + (3 * u + ROUNDINGS * UNSTABLE * u_sum) * scale)
        tight = np.maximum(tight, ulp / 2 + (4 * u_sum + arithmetic.operands) * scale)
    standard, tight = standard + UNSTABLE * u_sum * extra, tight + u_sum * extra
    return replace(expected, standard=np.asarray(standard), tight=np.asarray(tight))
