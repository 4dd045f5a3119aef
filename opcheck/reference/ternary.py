"""Selection and arithmetic on three operands, element by element."""

import numpy as np

from opcheck.reference.operands import Scalar, either, floats, promoted
from opcheck.tensors.ragged import Array


def where(
    condition: Array, x: Array | None, y: Array | None, x_scalar: Scalar, y_scalar: Scalar
) -> Array:
    return np.where(condition, *promoted(either(x, x_scalar), either(y, y_scalar)))


def clamp(
    x: Array, min: Array | None, max: Array | None, min_scalar: Scalar, max_scalar: Scalar
) -> Array:
    low, high = min_scalar if min is None else min, max_scalar if max is None else max
    out, *bounds = promoted(x, *(each for each in (low, high) if each is not None))
    if low is not None:
        out = np.maximum(out, bounds.pop(0))
    return out if high is None else np.minimum(out, bounds.pop())


def lerp(x: Array, end: Array, weight: Array | None, weight_scalar: Scalar) -> Array:
    return x + either(weight, weight_scalar) * (end - x)


def addcmul(x: Array, tensor1: Array, tensor2: Array, value: float) -> Array:
    x, tensor1, tensor2 = promoted(x, tensor1, tensor2)
    return x + np.array(value).astype(x.dtype) * tensor1 * tensor2


def addcdiv(x: Array, tensor1: Array, tensor2: Array, value: float) -> Array:
    x, tensor1, tensor2 = floats(x, tensor1, tensor2)
    return x + value * tensor1 / tensor2


def addcmul_(x: Array, tensor1: Array, tensor2: Array, value: float) -> Array:
    return addcmul(x, tensor1, tensor2, value).astype(x.dtype)
