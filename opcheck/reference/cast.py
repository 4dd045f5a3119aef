"""Conversion between dtypes, from the definition of each, and which results are right."""

import numpy as np

from opcheck.tensors.dtypes import ANY_FLOAT, POWERS_OF_TWO, range_of
from opcheck.tensors.ragged import Array

_FP8 = ("float8_e4m3fn", "float8_e5m2")


def _to_float(x: Array, to: str, saturate: bool | None) -> Array:
    precision, x = ANY_FLOAT[to], x.astype(float)
    spacing = precision.ulp(np.where(np.isfinite(x), x, 0))
    nearest = np.rint(x / spacing) * spacing
    if to == "float4_e2m1fn" or (saturate and to in _FP8):
        beyond = precision.largest
    else:
        beyond = np.nan if to == "float8_e4m3fn" else np.inf
    return np.where(np.abs(nearest) > precision.largest, np.copysign(beyond, x), nearest)


def _is_defined(x: Array, to: str) -> Array:
    least, most = range_of(to)
    if to == POWERS_OF_TWO:
        return np.asarray((least <= x) & (x <= most))
    if to in ANY_FLOAT or to == "bool" or x.dtype.kind != "f":
        return np.asarray(~np.isnan(x) | (to != "float4_e2m1fn"))
    return np.asarray((least <= np.trunc(x)) & (np.trunc(x) < most + 1))


def cast(x: Array, to: str, saturate: bool | None) -> Array:
    """Floats are already rounded. An element that is not defined is converted as if it were 1."""
    x = np.where(_is_defined(x, to), x, np.ones_like(x))
    if to in ANY_FLOAT:
        return _to_float(x, to, saturate)
    if to == "bool":
        return np.asarray(x != 0)
    (least, most), whole = range_of(to), x.astype(np.int64)
    return whole if to == "int64" else np.asarray((whole - least) % (most - least + 1) + least)


def wrong_cast(got: Array, want: Array, x: Array, to: str, saturate: bool | None) -> str:
    """Accepts every answer that the spec leaves open. Says what is wrong, if anything."""
    is_right = (got == want) | ~_is_defined(x, to)
    if to in ANY_FLOAT:
        on_the_way = [x] if to == "float64" else [x, _to_float(x, "float32", False)]
        if to == POWERS_OF_TWO:
            on_the_way.append(np.nextafter(x.astype(float), 0))  # a tie, rounded down
        for values in on_the_way:
            for mode in (False, True) if saturate is None else (saturate,):
                other = _to_float(values, to, mode)
                is_right |= (got == other) | (np.isnan(got) & np.isnan(other))
        is_right &= (got != 0) | (want != 0) | (np.signbit(got) == np.signbit(want))
    for at in map(tuple, np.argwhere(~is_right).tolist()):
        wrong = f"{np.sum(~is_right)} of {x.size} elements are wrong"
        return f"{wrong}; at {list(at)}, {x[at]} became {got[at]}, want {want[at]}"
    return ""
