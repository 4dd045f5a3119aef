"""Scaled dot-product attention, with its leading axes as one batch axis and one of heads."""

import torch
from torch import Tensor

from opcheck.record.translation import Call, require, translates


def _with_batch(tensor: Tensor, batch: tuple[int, ...]) -> Tensor:
    tensor = tensor[(None,) * (4 - tensor.ndim)]
    return tensor.expand(*batch, *tensor.shape[-3:]).flatten(0, -4)


def _masks(mask: Tensor | None, q: Tensor, k: Tensor, batch: tuple[int, ...]) -> dict[str, Tensor]:
    if mask is None:
        return {}
    if mask.ndim > 3 and len(batch) > 1:
        mask = _with_batch(mask, batch)
    if mask.dtype == torch.bool:
        return {"attn_mask": mask}
    # Every kernel takes `mask`, and only some `attn_bias`.
    is_plain = mask.shape == (q.shape[2], k.shape[2]) and mask.dtype == q.dtype
    return {"mask" if is_plain else "attn_bias": mask}


@translates("scaled_dot_product_attention", fused=True)
@translates("_scaled_dot_product_flash_attention_for_cpu")
def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None,
    dropout_p: float,
    is_causal: bool,
    scale: float | None,
    enable_gqa: bool = False,  # the numbers of heads show it
) -> Call:
    require(dropout_p == 0, "it has dropout")
    batch = tuple(torch.broadcast_shapes((1,), *(t.shape[:-3] for t in (query, key, value))))
    q, k, v = (_with_batch(each, batch) for each in (query, key, value))
    masks = _masks(attn_mask, q, k, batch)
    call = Call("attention", q=q, k=k, v=v, causal=is_causal, scale=scale, **masks)
    return call.returning(lambda out: _with_batch(out if torch.is_tensor(out) else out[0], batch))
