"""Functions of each element of one tensor."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel

_SAME_NAME = """
abs acos acosh asin asinh atan atanh bitwise_not ceil cos cosh erf exp expm1 floor isinf isnan log
log10 log1p log2 logical_not neg reciprocal relu relu_ round rsqrt sigmoid sign sin sinh sqrt tan
tanh trunc
"""


def _of_x(function: Callable[[Tensor], Tensor]) -> Callable[[Tensor], Tensor]:
    return lambda x: function(x)


for _name in _SAME_NAME.split():
    kernel(_name)(_of_x(getattr(torch, _name)))


@kernel("leaky_relu")
def leaky_relu(x: Tensor, negative_slope: float) -> Tensor:
    return functional.leaky_relu(x, negative_slope)


@kernel("elu")
def elu(x: Tensor, alpha: float, scale: float, input_scale: float) -> Tensor:
    return torch.ops.aten.elu(x, alpha, scale, input_scale)


@kernel("softplus")
def softplus(x: Tensor, beta: float, threshold: float) -> Tensor:
    return functional.softplus(x, beta, threshold)


@kernel("hardtanh")
def hardtanh(x: Tensor, min_val: float, max_val: float) -> Tensor:
    return functional.hardtanh(x, min_val, max_val)
