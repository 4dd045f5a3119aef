"""Brings the operands of an elementwise op to one dtype. Tensors and Python scalars alike."""

from collections.abc import Mapping

import numpy as np

from opcheck.tensors.dtypes import ANY_FLOAT, cast, name_of, widen
from opcheck.tensors.promotion import operand, result_type
from opcheck.tensors.ragged import Array

Scalar = float | None  # also an int or a bool
Value = Array | float


def either(tensor: Array | None, scalar: Scalar) -> Value:
    value = scalar if tensor is None else tensor
    assert value is not None
    return value


def promoted(*values: Value) -> list[Array]:
    """Integers get their common dtype, and wrap around in it. Beside a float, all are float64."""
    arrays = [np.asanyarray(each) for each in values]
    dtype = result_type(
        *(operand(name_of(v.dtype), v.shape) if isinstance(v, np.ndarray) else v for v in values)
    )
    return [each.astype(float if dtype in ANY_FLOAT else dtype, copy=False) for each in arrays]


def floats(*values: Value) -> list[Array]:
    return [np.asanyarray(each, float) for each in values]


def converted(input_dtypes: Mapping[str, str], **values: Value) -> list[Array]:
    """Like `promoted`, but floats are rounded to their common dtype too."""
    operands = [
        operand(input_dtypes[name], value.shape) if isinstance(value, np.ndarray) else value
        for name, value in values.items()
    ]
    dtype = str(result_type(*operands))
    return [widen(cast(np.asarray(each), dtype)) for each in values.values()]
