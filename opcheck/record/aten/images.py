"""Convolutions and pools. An input without a batch is written as a batch of one."""

from collections.abc import Callable
from typing import Any

from torch import Tensor

from opcheck.record.translation import Call, require, translates

_PER_AXIS = ("kernel", "stride", "padding", "dilation", "output_padding", "output_size")


def _call(op: str, rank: int, x: Tensor, **arguments: Any) -> Call:
    """In ATen, one number stands for all axes, and no stride for that of the kernel."""
    if "kernel_size" in arguments:
        arguments["kernel"] = arguments.pop("kernel_size")
        arguments["stride"] = arguments["stride"] or arguments["kernel"]
    for name in arguments.keys() & _PER_AXIS:
        sizes = [arguments[name]] if isinstance(arguments[name], int) else list(arguments[name])
        arguments[name] = sizes * rank if len(sizes) == 1 else sizes
    if x.ndim == (3 if op == "col2im" else rank + 2):
        return Call(op, x=x, **arguments)
    return Call(op, x=x[None], **arguments).returning(
        lambda out: out[None] if isinstance(out, Tensor) else tuple(each[None] for each in out)
    )


@translates("convolution", "_convolution")
def convolution(
    input: Tensor, weight: Tensor, transposed: bool, output_padding: list[int], **rest: Any
) -> Call:
    rank = weight.ndim - 2
    require(1 <= rank <= 3, f"it has {rank} axes to slide along")
    arguments = {name: rest[name] for name in ("bias", "stride", "padding", "dilation", "groups")}
    if transposed:
        arguments["output_padding"] = output_padding
    op = f"conv_transpose{rank}d" if transposed else f"conv{rank}d"
    return _call(op, rank, input, weight=weight, **arguments)


def _windows(op: str, rank: int) -> Callable[..., Call]:
    return lambda self, **arguments: _call(op, rank, self, **arguments)


for _rank in (1, 2, 3):
    # Otherwise these would become a pool with indices, one of another rank, or a mean.
    for _op in (f"max_pool{_rank}d", f"adaptive_avg_pool{_rank}d"):
        translates(_op, fused=True)(_windows(_op, _rank))
    translates(f"avg_pool{_rank}d", fused=_rank == 1)(_windows(f"avg_pool{_rank}d", _rank))
for _rank in (2, 3):
    for _op in (f"max_pool{_rank}d_with_indices", f"adaptive_max_pool{_rank}d"):
        translates(_op)(_windows(_op, _rank))
    translates(f"_adaptive_avg_pool{_rank}d")(_windows(f"adaptive_avg_pool{_rank}d", _rank))
for _op in ("im2col", "col2im"):
    translates(_op)(_windows(_op, 2))
