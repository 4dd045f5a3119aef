"""Core ATen's backward ops, where no recorded forward call accounts for them.

Each is written as its forward op, with the gradients that it computes. An input that the backward
op does not take is a tensor without values, for which the spec draws some.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from opcheck.record.overloads import translate
from opcheck.record.signature import memory_of, tensor_of
from opcheck.record.translation import Call, require, translates

aten = torch.ops.aten
_EPS = 1e-5  # a norm's backward op takes the statistics, and not the eps that went into them


def _gradients(
    forward: Any, args: Sequence[Any], inputs: Sequence[Tensor | None], mask: Sequence[bool]
) -> Call:
    wanted = {
        memory_of(t) for t, asked in zip(inputs, mask, strict=True) if asked and t is not None
    }
    require(wanted, "it computes no gradient")
    (call,) = translate(forward, args, {})
    tensors = {name: tensor_of(each) for name, each in call.arguments.items()}
    call.grad = [n for n, t in tensors.items() if isinstance(t, Tensor) and memory_of(t) in wanted]
    return call


def _without_values(like: Tensor, *shape: int) -> Tensor:
    return like.new_empty(shape, device="meta")


def _pool(forward: Any) -> Any:
    def translation(grad_output: Tensor, self: Tensor, **options: Any) -> Call:
        options.pop("indices", None)
        return _gradients(forward, [self, *options.values()], [self], [True])

    return translation


for _name in ("avg_pool2d", "avg_pool3d", "max_pool2d_with_indices", "max_pool3d_with_indices"):
    translates(f"{_name}_backward")(_pool(getattr(aten, _name).default))


@translates("_adaptive_avg_pool2d_backward")
def adaptive_avg_pool2d(grad_output: Tensor, self: Tensor) -> Call:
    args = [self, list(grad_output.shape[-2:])]
    return _gradients(aten._adaptive_avg_pool2d.default, args, [self], [True])


@translates("convolution_backward")
def convolution(
    grad_output: Tensor,
    input: Tensor,
    weight: Tensor,
    bias_sizes: list[int] | None,
    output_mask: list[bool],
    **options: Any,
) -> Call:
    inputs = [
        input,
        weight,
        _without_values(weight, grad_output.shape[1]) if output_mask[2] else None,
    ]
    return _gradients(aten.convolution.default, [*inputs, *options.values()], inputs, output_mask)


@translates("embedding_dense_backward")
def embedding(grad_output: Tensor, indices: Tensor, num_weights: int, **options: Any) -> Call:
    weight = _without_values(grad_output, num_weights, grad_output.shape[-1]).requires_grad_()
    args = [weight, indices, *options.values()]
    return _gradients(aten.embedding.default, args, [weight], [True])


@translates("native_layer_norm_backward")
def layer_norm(
    input: Tensor,
    normalized_shape: list[int],
    weight: Tensor | None,
    bias: Tensor | None,
    output_mask: list[bool],
    **statistics: Tensor,
) -> Call:
    args = [input, normalized_shape, weight, bias, _EPS]
    return _gradients(aten.native_layer_norm.default, args, [input, weight, bias], output_mask)


@translates("native_group_norm_backward")
def group_norm(input: Tensor, weight: Tensor | None, output_mask: list[bool], **rest: Any) -> Call:
    model = input if weight is None else weight
    inputs = [input, weight, _without_values(model, rest["C"]) if output_mask[2] else None]
    args = [*inputs, *(rest[name] for name in ("N", "C", "HxW", "group")), _EPS]
    return _gradients(aten.native_group_norm.default, args, inputs, output_mask)
