"""A mixture of experts, with the tokens sorted by expert."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape, widened


@kernel("moe_route")
def moe_route(
    logits: Tensor, k: int, renormalize: bool, scoring_func: str
) -> tuple[Tensor, Tensor]:
    wide = widened(logits)
    weights, ids = (wide.softmax(1) if scoring_func == "softmax" else wide.sigmoid()).topk(k)
    if renormalize:
        weights = functional.normalize(weights, p=1, eps=0)
    return weights.to(logits.dtype), ids


@kernel("fused_moe", mixed=True)
def fused_moe(x: Tensor, w1: Tensor, w2: Tensor, topk_weights: Tensor, topk_ids: Tensor) -> Tensor:
    (tokens, width), (experts, _, inner), k = x.shape, w2.shape, topk_ids.shape[1]
    require_shape("w1", w1, experts, 2 * inner, width)
    require_shape("w2", w2, experts, width, inner)
    require_shape("topk_ids", topk_ids, tokens, k)
    require_shape("topk_weights", topk_weights, tokens, k)

    def expert(rows: Tensor, first: Tensor, second: Tensor) -> Tensor:
        gate, up = functional.linear(rows, first).chunk(2, dim=1)
        return functional.linear(functional.silu(gate) * up, second)

    order = topk_ids.flatten().argsort(stable=True)
    counts = topk_ids.flatten().bincount(minlength=experts).tolist()
    groups = widened(x)[order // k].split(counts)
    results = torch.cat(list(map(expert, groups, widened(w1).unbind(), widened(w2).unbind())))
    weighted = results * topk_weights.flatten()[order, None]
    return weighted.new_zeros(x.shape).index_add(0, order // k, weighted).to(x.dtype)
