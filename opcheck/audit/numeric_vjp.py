"""A gradient for the mutants to change, since a reference need not have one."""

import numpy as np

from opcheck.oracle.allowance import finite
from opcheck.oracle.gradients import Gradients
from opcheck.tensors.ragged import Array

_FEW = 64


def numeric_vjp(gradients: Gradients) -> dict[str, Array]:
    """By key, in float64. It is the numeric gradient as far as the `grad` check looks.

    That is the elements which the check differences, and the slope along its directions.
    Differencing all the others would take two calls each, and change no verdict.
    """
    oracle, size = gradients.oracle, gradients.differences.x.size
    known = np.arange(size) if oracle.case.rule(oracle.dtype).grad else gradients.sample
    gradient, is_open = np.zeros(size), np.ones(size, bool)
    values = gradients.careful(known)[0] if size <= _FEW else gradients.central(known)
    gradient[known], is_open[known] = finite(values), False
    for slope in gradients.input_slopes:
        part, open_ = gradient[slope.span], is_open[slope.span]
        if open_.any() or gradients.miss(gradient, slope) > 1:
            along = slope.direction * (open_ if open_.any() else 1)
            gap = slope.along(gradients.w)[0] - part @ slope.direction
            part += along * gap / (along @ along or 1.0)
    return gradients.differences.inputs.unpack(gradient)
