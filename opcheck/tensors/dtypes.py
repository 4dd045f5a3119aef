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
DTYPES = (*FLOATS, "int64", "int32", "int16", "int8", "uint8", "bool")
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
    return name_of(values.dtype) in FLOATS


def cast(values: Array, dtype: str) -> Array:
    """Rounds to `dtype`; what is too large for it becomes infinite."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(values).astype(numpy_dtype(dtype))


def widen(values: Array) -> Array:
    """Floats as float64, anything else as it is."""
    return cast(values, "float64") if is_float(values) else values


def same_bits(a: Array, b: Array) -> bool:
    if a is b or (a.shape, a.dtype) != (b.shape, b.dtype):
        return a is b
    if a.size < 2**16:
        return a.tobytes() == b.tobytes()
    return np.array_equal(a.view(f"u{a.itemsize}"), b.view(f"u{a.itemsize}"))
