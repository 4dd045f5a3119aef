"""Layer, RMS, group and batch normalisation. The statistics that ATen also returns are left out."""

import math
from typing import Any

import torch
from torch import Tensor

from opcheck.record.translation import Call, same, translates

same("batch_norm", fused=True)


def _first(result: Any) -> Tensor:
    return result if isinstance(result, Tensor) else result[0]


@translates("layer_norm", fused=True)
@translates("native_layer_norm")
def layer_norm(
    input: Tensor,
    normalized_shape: list[int],
    weight: Tensor | None,
    bias: Tensor | None,
    eps: float,
) -> Call:
    rank = len(normalized_shape)
    return Call("layer_norm", x=input, weight=weight, bias=bias, eps=eps, normalized_rank=rank)


@translates("rms_norm", fused=True)
@translates("_fused_rms_norm")
def rms_norm(
    input: Tensor, normalized_shape: list[int], weight: Tensor | None, eps: float | None
) -> Call:
    if eps is None:
        eps = torch.finfo(torch.promote_types(input.dtype, torch.float32)).eps
    return Call("rms_norm", x=input, weight=weight, eps=eps, normalized_rank=len(normalized_shape))


def _as_images(x: Tensor) -> Tensor:
    rows = math.prod(x.shape[2:-1])
    return x.reshape(*x.shape[:2], rows, x.shape[-1] if x.ndim > 2 else 1)


@translates("group_norm", fused=True)
def group_norm(
    input: Tensor, num_groups: int, weight: Tensor | None, bias: Tensor | None, eps: float
) -> Call:
    x = input if input.ndim == 4 else _as_images(input)
    call = Call("group_norm", x=x, weight=weight, bias=bias, groups=num_groups, eps=eps)
    return call.returning(lambda result: _first(result).reshape(x.shape))


@translates("native_group_norm")
def native_group_norm(
    input: Tensor, weight: Tensor | None, bias: Tensor | None, group: int, eps: float, **sizes: int
) -> Call:
    if input.shape[:2] != (sizes["N"], sizes["C"]):
        input = input.reshape(sizes["N"], sizes["C"], sizes["HxW"])
    return group_norm(input, group, weight, bias, eps)


def _batch_norm(**fixed: Any) -> Any:
    def translation(input: Tensor, **arguments: Any) -> Call:
        call = Call("batch_norm", x=input, **arguments, **fixed)
        return call.returning(lambda result: {"out": result[0]})

    return translation


translates("native_batch_norm", "_native_batch_norm_legit")(_batch_norm())
translates("_batch_norm_with_update")(_batch_norm(training=True))
translates("_native_batch_norm_legit_no_training", "_batch_norm_no_update")(
    _batch_norm(training=False)
)


@translates("_native_batch_norm_legit_functional")
def functional_batch_norm(input: Tensor, **arguments: Any) -> Call:
    """It returns the new statistics, and leaves its inputs alone."""
    return Call("batch_norm", x=input, **arguments).returning(lambda all: (all[0], *all[3:]))
