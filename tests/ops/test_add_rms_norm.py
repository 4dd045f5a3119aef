"""`opcheck.reference.add_rms_norm`, against torch's rms_norm."""

from torch.nn import functional

from opcheck.reference.add_rms_norm import add_rms_norm
from tests.ops.outside import agrees, normal, tensors


def test_it_is_torchs_rms_norm_of_the_sum():
    inputs = normal((2, 3, 5), (2, 3, 5), (5,))
    (out, new_residual), (x, residual, weight) = add_rms_norm(*inputs, 0.1), tensors(*inputs)
    agrees(new_residual, x + residual)
    agrees(out, functional.rms_norm(x + residual, [5], weight, 0.1))
