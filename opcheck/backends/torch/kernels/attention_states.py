"""Merging partial results of attention, as one step of an online softmax."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape, widened


@kernel("merge_attention_states")
def merge_attention_states(
    out_a: Tensor, lse_a: Tensor, out_b: Tensor, lse_b: Tensor
) -> tuple[Tensor, Tensor]:
    require_shape("out_b", out_b, *out_a.shape)
    both = torch.stack([lse_a, lse_b])
    weight_a, weight_b = both.softmax(0).where(~both.isneginf(), 0)[..., None]
    out = weight_a * widened(out_a) + weight_b * widened(out_b)
    return out.to(out_a.dtype), both.logsumexp(0)
