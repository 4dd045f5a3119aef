"""The dtypes that cases run in, and how finely each one rounds."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from opcheck.tensors.ragged import Array


@dataclass(frozen=True)
class Precision:
    bits: int  # of the significand, the hidden one included
    min_exponent: int
    largest: float

    @property
    def roundoff(self) -> float:
        return 2.0**-self.bits

    @property
    def smallest_normal(self) -> float:
        return 2.0**self.min_exponent

    def narrowed(self, other: "Precision") -> "Precision":
        """What is left of a value that passes through both."""
        exponent = max(self.min_exponent, other.min_exponent)
        return Precision(min(self.bits, other.bits), exponent, min(self.largest, other.largest))

    def ulp(self, values: Array) -> Array:
        """The spacing of this dtype's numbers around each of the finite `values`."""
        _, exponent = np.frexp(np.maximum(np.abs(values), self.smallest_normal))
        return np.ldexp(1.0, exponent - self.bits)


# Written out, since importing ml_dtypes 0.7 for its `finfo` takes two seconds in every process.
FLOATS = {
    "float64": Precision(53, -1022, 1.7976931348623157e308),
    "float32": Precision(24, -126, 3.4028234663852886e38),
    "float16": Precision(11, -14, 65504.0),
    "bfloat16": Precision(8, -126, 3.3895313892515355e38),
}
# What a kernel's products may round their operands to.
OPERANDS = {**FLOATS, "tf32": Precision(11, -126, FLOATS["float32"].largest)}
# These only store values: kernels do not compute in them, and they have no gradient.
NARROW_FLOATS = {
    "float8_e4m3fn": Precision(4, -6, 448.0),
    "float8_e5m2": Precision(3, -14, 57344.0),
    "float4_e2m1fn": Precision(2, 0, 6.0),
    "float8_e8m0fnu": Precision(1, -127, 2.0**127),
}
ANY_FLOAT = {**FLOATS, **NARROW_FLOATS}
POWERS_OF_TWO = "float8_e8m0fnu"  # it has no sign and no zero
QUANTISED = ("int8", "uint8", "int4", "uint4")
# What holds a 4-bit value in a framework that has no tensor of one such value per element.
CARRIERS = {"float4_e2m1fn": "float32", "int4": "int8", "uint4": "uint8"}
# A backend that names no dtypes has these.
DEFAULT_DTYPES = (*FLOATS, "int64", "int32", "int16", "int8", "uint8", "bool")
DTYPES = (*DEFAULT_DTYPES, *NARROW_FLOATS, "int4", "uint4", "uint16", "uint32")
ALIASES = {
    **dict.fromkeys(["fp64", "f64", "double"], "float64"),
    **dict.fromkeys(["fp32", "f32", "single"], "float32"),
    **dict.fromkeys(["fp16", "f16", "half"], "float16"),
    "bf16": "bfloat16",
    **dict.fromkeys(["i64", "long"], "int64"),
    "i32": "int32",
}


def canonical(dtype: object) -> str:
    """The one name of a dtype that is given by an alias, or as NumPy's or torch's object."""
    name = str(getattr(dtype, "__name__", dtype)).strip().lower().rpartition(".")[2]
    name = ALIASES.get(name, name)
    if name == "float":
        raise ValueError("'float' is float64 in NumPy and float32 in torch; write one of those")
    if name not in DTYPES:
        raise ValueError(f"unknown dtype {dtype!r}; choose from {', '.join(DTYPES)}")
    return name


@cache
def numpy_dtype(name: str) -> np.dtype[Any]:
    if name in np.sctypeDict:
        return np.dtype(name)
    import ml_dtypes  # only now, for the same reason

    return np.dtype(getattr(ml_dtypes, name))


@cache
def name_of(dtype: np.dtype[Any]) -> str:
    """`dtype.name`, which NumPy works out anew on every access."""
    return dtype.name


def is_float(values: Array) -> bool:
    return name_of(values.dtype) in ANY_FLOAT


@cache
def range_of(dtype: str) -> tuple[float, float]:
    """Its least and its greatest finite value."""
    if precision := ANY_FLOAT.get(dtype):
        least = precision.smallest_normal if dtype == POWERS_OF_TWO else -precision.largest
        return least, precision.largest
    bits = 1 if dtype == "bool" else int(dtype.rpartition("int")[2])
    least = -(2 ** (bits - 1)) if dtype.startswith("int") else 0
    return least, least + 2**bits - 1


def cast(values: Array, dtype: str) -> Array:
    """Rounds to `dtype`; what is too large for it becomes infinite."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(values).astype(numpy_dtype(dtype))


def fitted(values: Array, dtype: str) -> Array:
    """Like `cast` to a float dtype, but a narrow one saturates at the ends of its range."""
    if dtype in NARROW_FLOATS:
        sizes = np.abs(values) if dtype == POWERS_OF_TWO else values
        values = np.where(np.isfinite(values), np.clip(sizes, *range_of(dtype)), values)
    return cast(values, dtype)


def nearest(values: Array, dtype: str) -> Array:
    """The closest values of a narrow float or an integer dtype, in float64. Ties go to even.

    Beyond its range that is the largest; only an infinite value stays so, where the dtype can.
    """
    if dtype not in ANY_FLOAT:
        return np.asarray(np.clip(np.rint(values), *range_of(dtype)), float)
    kept = np.isinf(values) & (dtype == "float8_e5m2") | np.isnan(values)
    return np.where(kept, values, cast(cast(np.clip(values, *range_of(dtype)), dtype), "float64"))


def rounded(values: Array, dtype: str) -> Array:
    """What a reference's output comes to in `dtype`."""
    is_narrow = dtype in NARROW_FLOATS or (dtype in QUANTISED and is_float(values))
    return cast(nearest(widen(values), dtype) if is_narrow else values, dtype)


def widen(values: Array) -> Array:
    """Floats as float64, 4-bit integers as int64, anything else as it is."""
    if is_float(values):
        return cast(values, "float64")
    return cast(values, "int64") if name_of(values.dtype) in CARRIERS else values


def carried(values: Array) -> Array:
    """4-bit values in their carrier, and any others as they are."""
    carrier = CARRIERS.get(name_of(values.dtype))
    return cast(values, carrier) if carrier else values


def uncarried(values: Array, dtype: str) -> Array:
    """Undoes `carried`. Raises TypeError, with a text that follows the tensor's name."""
    if CARRIERS.get(dtype) != name_of(values.dtype):
        return values
    narrow = cast(values, dtype)
    if (misfits := values[carried(narrow) != values]).size:
        raise TypeError(f"holds {misfits[0]:g}, which is no {dtype}; give one value per element")
    return narrow


def same_bits(a: Array, b: Array) -> bool:
    if a is b or (a.shape, a.dtype) != (b.shape, b.dtype):
        return a is b
    if a.size < 2**16:
        return a.tobytes() == b.tobytes()
    return np.array_equal(a.view(f"u{a.itemsize}"), b.view(f"u{a.itemsize}"))
