"""Arithmetic on two operands, element by element."""

from collections.abc import Callable, Mapping

import numpy as np

from opcheck.reference.operands import Scalar, converted, either, floats, promoted
from opcheck.tensors.dtypes import FLOATS, cast, widen
from opcheck.tensors.ragged import Array

_ROUNDINGS = 4  # of a quotient before it is made whole: both operands, and two steps of its own
_CROWDED = 2**10  # jumps along a change as large as the operands


def add(x: Array, y: Array | None, y_scalar: Scalar, alpha: float) -> Array:
    x, y = promoted(x, either(y, y_scalar))
    return x + np.array(alpha).astype(y.dtype) * y


def sub(
    x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar, alpha: float
) -> Array:
    x, y = promoted(either(x, x_scalar), either(y, y_scalar))
    return x - np.array(alpha).astype(y.dtype) * y


def mul(x: Array, y: Array | None, y_scalar: Scalar) -> Array:
    x, y = promoted(x, either(y, y_scalar))
    return x * y


def div(
    x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar, rounding_mode: str | None
) -> Array:
    if rounding_mode is None:
        x, y = floats(either(x, x_scalar), either(y, y_scalar))
        return x / y
    x, y = promoted(either(x, x_scalar), either(y, y_scalar))
    if rounding_mode == "floor":
        return x // y
    return np.trunc(x / y) if x.dtype == float else (x - np.fmod(x, y)) // y


def floor_divide(x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar) -> Array:
    return div(x, y, x_scalar, y_scalar, "floor")


def remainder(x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar) -> Array:
    return np.remainder(*promoted(either(x, x_scalar), either(y, y_scalar)))


def fmod(x: Array, y: Array | None, y_scalar: Scalar) -> Array:
    return np.fmod(*promoted(x, either(y, y_scalar)))


def pow(x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar) -> Array:
    x, y = promoted(either(x, x_scalar), either(y, y_scalar))
    if x.dtype == float:
        return x**y
    # Only the powers of 1 and -1 have a whole reciprocal.
    return np.where(y < 0, (np.abs(x) == 1) * x ** (y & 1), x ** np.maximum(y, 0))


def atan2(x: Array, y: Array) -> Array:
    return np.arctan2(*floats(x, y))


def maximum(x: Array, y: Array) -> Array:
    return np.maximum(*promoted(x, y))


def minimum(x: Array, y: Array) -> Array:
    return np.minimum(*promoted(x, y))


def add_(x: Array, y: Array | None, y_scalar: Scalar, alpha: float) -> Array:
    return add(x, y, y_scalar, alpha).astype(x.dtype)


def sub_(x: Array, y: Array | None, y_scalar: Scalar, alpha: float) -> Array:
    return sub(x, y, None, y_scalar, alpha).astype(x.dtype)


def mul_(x: Array, y: Array | None, y_scalar: Scalar) -> Array:
    return mul(x, y, y_scalar).astype(x.dtype)


def div_(x: Array, y: Array | None, y_scalar: Scalar, rounding_mode: str | None) -> Array:
    return div(x, y, None, y_scalar, rounding_mode).astype(x.dtype)


def unless_steps_crowd(
    x: Array | None,
    y: Array | None,
    x_scalar: Scalar = None,
    y_scalar: Scalar = None,
    rounding_mode: str | None = "floor",
) -> Array | float:
    """NaN where a tiny y puts the jumps so close together that no slope shows between them."""
    if rounding_mode is None:
        return 1.0
    x, y = floats(either(x, x_scalar), either(y, y_scalar))
    size_x, size_y = (min(1.0, np.nanmax(np.abs(each), initial=0)) for each in (x, y))
    return np.where(size_x + np.abs(x / y) * size_y > _CROWDED * np.abs(y), np.nan, 1.0)


def wrong_quotient(
    got: Array,
    want: Array,
    x: Array | None,
    y: Array | None,
    dtype: str,
    x_scalar: Scalar = None,
    y_scalar: Scalar = None,
    rounding_mode: str | None = "floor",
) -> object:
    """A quotient within a few roundings of a whole number may land on either side of it."""
    if dtype not in FLOATS or rounding_mode is None:
        return NotImplemented
    x, y = floats(either(x, x_scalar), either(y, y_scalar))
    # A single divisor may become a multiplication by its reciprocal, which is never exact.
    is_exact = (np.fmod(x, y) == 0) & (y.ndim > 0) & (np.abs(want) < 1 / FLOATS[dtype].roundoff)
    error = np.where(is_exact, 0, _ROUNDINGS * FLOATS[dtype].roundoff)
    whole = np.floor if rounding_mode == "floor" else np.trunc
    one, other = (_stored(whole(x / y * (1 + side * error)), dtype) for side in (-1, 1))
    is_near = (np.minimum(one, other) <= got) & (got <= np.maximum(one, other))
    is_right = (is_near & (got == np.trunc(got))) | _same(got, _stored(want, dtype))
    for at in map(tuple, np.argwhere(~is_right)[:1].tolist()):
        x, y = np.broadcast_arrays(x, y)
        wrong = f"{np.sum(~is_right)} of {got.size} elements are wrong"
        return f"{wrong}; at {list(at)}, {x[at]} / {y[at]} gave {got[at]}, want {want[at]}"
    return ""


def _is_exact(function: Callable[[Array, Array], Array], keeps_sign: bool) -> Callable[..., object]:
    """A remainder jumps, so it matters whether the operands were rounded. Both ways are right."""

    def compare(
        got: Array,
        want: Array,
        x: Array | None,
        y: Array | None,
        dtype: str,
        input_dtypes: Mapping[str, str],
        x_scalar: Scalar = None,
        y_scalar: Scalar = None,
    ) -> object:
        rounded = function(*converted(input_dtypes, x=either(x, x_scalar), y=either(y, y_scalar)))
        for right in (_stored(each, dtype) for each in (want, rounded)):
            flipped = (got == 0) & (np.signbit(got) != np.signbit(right))
            if _same(got, right).all() and not (keeps_sign and flipped.any()):
                return True
        return NotImplemented

    return compare


is_remainder = _is_exact(np.remainder, keeps_sign=False)
is_fmod = _is_exact(np.fmod, keeps_sign=True)


def _stored(values: Array, dtype: str) -> Array:
    return widen(cast(values, dtype))


def _same(got: Array, want: Array) -> Array:
    return np.asarray((got == want) | (np.isnan(got) & np.isnan(want)))
