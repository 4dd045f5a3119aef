"""The fast path that `nn.MultiheadAttention` and `nn.TransformerEncoderLayer` take in inference.

Few devices have these two ops. On the others, torch makes the calls below instead, so those are
what a backend needs, and what is recorded. The model still gets the fast path's own result.
"""

import math
from typing import Any

import torch
from torch import Tensor

from opcheck.record.overloads import translate
from opcheck.record.translation import Call, translates

aten = torch.ops.aten
_KEY_PADDING = 1  # the `mask_type` of a mask of shape [batch, keys]


class _Steps(list[Call]):
    def __call__(self, func: Any, *args: Any) -> Any:
        """Notes a call, and makes it, since the next one needs its result."""
        self.extend(call.returning(lambda _: {}) for call in translate(func, args, {}))
        return func(*args)

    def attend(
        self,
        sources: list[Tensor],
        heads: int,
        projections: tuple[Tensor, Tensor, Tensor, Tensor],
        mask: Tensor | None,
        mask_type: int | None,
    ) -> Tensor:
        weight, bias, out_weight, out_bias = projections
        if all(each is sources[0] for each in sources):
            parts = self(aten.linear.default, sources[0], weight, bias).chunk(3, -1)
        else:
            rows = zip(sources, weight.chunk(3), bias.chunk(3), strict=True)
            parts = [self(aten.linear.default, *row) for row in rows]
        q, k, v = (each.unflatten(-1, (heads, -1)).transpose(1, 2) for each in parts)
        if mask is not None:  # this path hides whatever is not zero
            mask = torch.zeros_like(mask, dtype=q.dtype).masked_fill(mask != 0, -math.inf)
            mask = mask[:, None, None] if mask_type == _KEY_PADDING else mask
        mixed = self(aten.scaled_dot_product_attention.default, q, k, v, mask)
        return self(aten.linear.default, mixed.transpose(1, 2).flatten(2), out_weight, out_bias)


def _projections(given: dict[str, Any]) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    return given["qkv_weight"], given["qkv_bias"], given["proj_weight"], given["proj_bias"]


@translates("_native_multi_head_attention")
def multi_head_attention(
    num_head: int, mask: Tensor | None, mask_type: int | None, **given: Any
) -> list[Call]:
    steps, sources = _Steps(), [given[name] for name in ("query", "key", "value")]
    steps.attend(sources, num_head, _projections(given), mask, mask_type)
    steps[-1].returning(lambda result: result[0])
    return steps


@translates("_transformer_encoder_layer_fwd")
def encoder_layer(
    src: Tensor, num_heads: int, mask: Tensor | None, mask_type: int | None, **given: Any
) -> list[Call]:
    steps = _Steps()

    def attend(x: Tensor) -> Tensor:
        return steps.attend([x] * 3, num_heads, _projections(given), mask, mask_type)

    def feed_forward(x: Tensor) -> Tensor:
        x = steps(aten.linear.default, x, given["ffn_weight_1"], given["ffn_bias_1"])
        x = steps((aten.gelu if given["use_gelu"] else aten.relu).default, x)
        return steps(aten.linear.default, x, given["ffn_weight_2"], given["ffn_bias_2"])

    def norm(x: Tensor, number: int) -> Tensor:
        affine = given[f"norm_weight_{number}"], given[f"norm_bias_{number}"]
        return steps(aten.layer_norm.default, x, [x.shape[-1]], *affine, given["eps"])

    x = src
    for number, block in enumerate((attend, feed_forward), 1):
        if given["norm_first"]:
            x = steps(aten.add.Tensor, x, block(norm(x, number)))
        else:
            x = norm(steps(aten.add.Tensor, x, block(x)), number)
    steps[-1].returning(lambda result: result)
    return steps
