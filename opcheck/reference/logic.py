"""Operations on the bits of two integers, and on the truth of two numbers."""

import numpy as np

from opcheck.reference.operands import Scalar, either, promoted
from opcheck.tensors.ragged import Array


def bitwise_and(x: Array, y: Array | None, y_scalar: Scalar) -> Array:
    return np.bitwise_and(*promoted(x, either(y, y_scalar)))


def bitwise_or(x: Array, y: Array | None, y_scalar: Scalar) -> Array:
    return np.bitwise_or(*promoted(x, either(y, y_scalar)))


def bitwise_xor(x: Array, y: Array | None, y_scalar: Scalar) -> Array:
    return np.bitwise_xor(*promoted(x, either(y, y_scalar)))


def bitwise_left_shift(
    x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar
) -> Array:
    """NumPy too shifts every bit out if the count is negative, or the dtype's width or more."""
    return np.left_shift(*promoted(either(x, x_scalar), either(y, y_scalar)))


def bitwise_right_shift(
    x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar
) -> Array:
    return np.right_shift(*promoted(either(x, x_scalar), either(y, y_scalar)))


def logical_and(x: Array, y: Array) -> Array:
    return (x != 0) & (y != 0)


def logical_or(x: Array, y: Array) -> Array:
    return (x != 0) | (y != 0)


def logical_xor(x: Array, y: Array) -> Array:
    return (x != 0) ^ (y != 0)
