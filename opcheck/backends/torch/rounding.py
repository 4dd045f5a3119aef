"""Runs torch code in float64 with a small random error on every intermediate result.

How far the outputs then scatter shows how much rounding an honest kernel cannot avoid.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch._decomp import decomposition_table
from torch.nn.attention import SDPBackend, sdpa_kernel

from opcheck.backends.torch.lifting import Lifting, written_arguments

# These only move or choose values, and so round nothing.
_EXACT = """
    _to_copy _unsafe_view abs amax amin aminmax cat ceil clamp clamp_max clamp_min clone
    constant_pad_nd copy cummax cummin detach diag_embed embedding empty empty_like fill flip floor
    full_like gather hardtanh index index_copy index_fill index_select kthvalue lift_fresh
    masked_fill masked_scatter masked_select max max_pool2d_with_indices max_pool3d_with_indices
    maximum median min minimum neg new_empty new_empty_strided new_full new_ones new_zeros
    ones_like relu repeat roll round scatter select_backward select_scatter sgn sign slice_backward
    slice_scatter sort squeeze stack t threshold_backward topk transpose tril triu trunc unsqueeze
    where zero zeros_like
"""
# These hide intermediates that cancel, so they are run as the smaller ops that they consist of.
_FUSED = """
    _fused_rms_norm _fused_rms_norm_backward _log_softmax _log_softmax_backward_data _softmax
    _softmax_backward_data addcdiv addcmul addmm binary_cross_entropy
    binary_cross_entropy_with_logits elu_backward gelu gelu_backward glu glu_backward lerp
    logsumexp mish mish_backward native_batch_norm_backward native_group_norm
    native_group_norm_backward native_layer_norm native_layer_norm_backward sigmoid_backward silu
    silu_backward softplus_backward tanh_backward
"""
EXACT, FUSED = frozenset(_EXACT.split()), frozenset(_FUSED.split())


class Rounding(Lifting):
    """Multiplies each float result by `1 + size * normal`."""

    def __init__(self, size: float, rng: np.random.Generator) -> None:
        super().__init__()
        self.size, self.rng = size, rng

    def run(self, op: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        name = op.overloadpacket.__name__
        if name in FUSED and op in decomposition_table and not written_arguments(op):
            with self:
                result = decomposition_table[op](*args, **kwargs)
            if name == "_softmax" and result.numel():
                self._round_as_by_logsumexp(result, *args[:2])
            if name == "_softmax_backward_data" and result.numel():
                self._round_as_in_flash(result, *args[:3])
            return result
        name = name.removesuffix("_")
        if name in ("floor", "ceil", "trunc") or _casts_to_integers(name, kwargs):
            args[0] = self._whole_again(args[0], in_place=bool(written_arguments(op)))
        result = op(*args, **kwargs)
        if name not in EXACT and any(isinstance(each, torch.Tensor | list) for each in args[:2]):
            for tensor in result if isinstance(result, tuple | list) else [result]:
                self._round(tensor)
        return result

    def _round(self, tensor: object) -> None:
        if isinstance(tensor, torch.Tensor) and tensor.dtype in (torch.float64, torch.complex128):
            values = tensor.data  # with a version counter of its own, so autograd sees no write
            if values.layout == torch.strided and 0 not in values.stride():
                normal = torch.from_numpy(self.rng.standard_normal(tuple(values.shape)))
                values.mul_(normal.mul_(self.size).add_(1))

    def _round_as_by_logsumexp(self, weights: torch.Tensor, logits: torch.Tensor, dim: int) -> None:
        """A kernel that takes `exp(x - logsumexp(x))` scales each row by that one's rounding."""
        peaks = logits.detach().amax(dim, keepdim=True).nan_to_num(0, 0, 0).abs()
        normal = torch.from_numpy(self.rng.standard_normal(tuple(peaks.shape)))
        # A row of masks may be huge. The share is what a single rounding takes of the allowance.
        weights.data.mul_(1 + self.size * normal * peaks.where(peaks < 1e6, 0) / 8)

    def _round_as_in_flash(
        self, result: torch.Tensor, upstream: torch.Tensor, weights: torch.Tensor, dim: int
    ) -> None:
        """Flash attention gets each row's sum by another dot product, whose error cannot cancel."""
        terms = upstream.detach().square().mean(dim, keepdim=True).sqrt().nan_to_num(0, 0, 0)
        normal = torch.from_numpy(self.rng.standard_normal(tuple(terms.shape)))
        result.data.add_(weights.detach() * terms * normal * self.size)

    def _whole_again(self, tensor: torch.Tensor, in_place: bool) -> torch.Tensor:
        """Arithmetic on small whole numbers is exact, so a computed index must not slip by one."""
        if not tensor.is_floating_point():
            return tensor
        whole = tensor.round()
        mended = whole.where((tensor - whole).abs() <= 32 * self.size * whole.abs(), tensor)
        return tensor.copy_(mended) if in_place else mended

    @contextmanager
    def applied(self) -> Iterator[None]:
        with sdpa_kernel(SDPBackend.MATH), super().applied():
            yield


def _casts_to_integers(name: str, kwargs: dict[str, Any]) -> bool:
    return name == "_to_copy" and kwargs.get("dtype") in (torch.int64, torch.int32)
