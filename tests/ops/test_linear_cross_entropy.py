"""`opcheck.reference.linear_cross_entropy`, against torch's linear_cross_entropy."""

import pytest
import torch
from torch.nn import functional

from opcheck.reference.linear_cross_entropy import linear_cross_entropy
from tests.ops.outside import agrees, normal, tensors

TARGET = torch.tensor([4, -100, 0, 2])


@pytest.mark.parametrize("reduction", ["mean", "sum", "none"])
@pytest.mark.parametrize("smoothing", [0.0, 0.2])
def test_it_is_torchs_linear_cross_entropy(reduction, smoothing):
    x, weight, bias = normal((4, 3), (5, 3), (5,))
    got = linear_cross_entropy(x, weight, TARGET.numpy(), bias, -100, smoothing, reduction, None)
    options = {"reduction": reduction, "label_smoothing": smoothing, "ignore_index": -100}
    x, weight, bias = tensors(x, weight, bias)
    agrees(got, functional.linear_cross_entropy(x, weight, TARGET, linear_bias=bias, **options))


def test_the_soft_cap_comes_after_the_bias_and_before_torchs_cross_entropy():
    x, weight, bias = normal((4, 3), (5, 3), (5,))
    got = linear_cross_entropy(x, weight, TARGET.numpy(), bias, -100, 0, "mean", 2.0)
    capped = 2 * torch.tanh(functional.linear(*tensors(x, weight, bias)) / 2)
    agrees(got, functional.cross_entropy(capped, TARGET))
