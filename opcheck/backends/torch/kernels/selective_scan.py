"""The recurrence of a selective state-space model, as a parallel scan."""

import torch
from torch import Tensor

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_ragged, require_shape, widened


def _scan(decay: Tensor, drive: Tensor, steps: Tensor, longest: int) -> tuple[Tensor, Tensor]:
    """Composes h -> decay * h + drive from the start of each sequence, doubling the reach."""
    reach = 1
    while reach < longest:
        inside = steps[:, None, None] >= reach
        drive = drive + decay * drive.roll(reach, 0).where(inside, 0)
        decay = decay * decay.roll(reach, 0).where(inside, 1)
        reach *= 2
    return decay, drive


def _require_like(x: Ragged[Tensor], size: int, /, **tensors: Ragged[Tensor]) -> None:
    """Apart from the kernel: torch.compile skips any function that reads values in a loop."""
    for name, each in tensors.items():
        require(torch.equal(each.offsets[0], x.offsets[0]), f"{name} must have the lengths of x")
        require_shape(name, each.values, len(x.values), size)


@kernel("selective_scan")
def selective_scan(
    x: Ragged[Tensor],
    delta: Ragged[Tensor],
    b: Ragged[Tensor],
    c: Ragged[Tensor],
    a: Tensor,
    h0: Tensor | None,
) -> tuple[Ragged[Tensor], Tensor]:
    require_ragged("x", x)
    (offsets,), (lengths,), rows, (channels, width) = x.offsets, x.lengths, len(x.values), a.shape
    _require_like(x, channels, x=x, delta=delta)
    _require_like(x, width, b=b, c=c)
    require_shape("h0", h0, len(lengths), channels, width)
    first = widened(a.new_zeros((len(lengths), channels, width)) if h0 is None else h0)
    owners = torch.repeat_interleave(lengths, output_size=rows)
    step = widened(delta.values)[:, :, None]
    decay, drive = _scan(
        (step * widened(a)).exp(),
        step * widened(x.values)[:, :, None] * widened(b.values)[:, None],
        torch.arange(rows, device=a.device) - offsets[owners],
        max(lengths.tolist(), default=0),
    )
    states = decay * first[owners] + drive
    out = (states * widened(c.values)[:, None]).sum(2)
    unmoved = rows + torch.arange(len(lengths), device=a.device)
    last = torch.cat([states, first])[(offsets[1:] - 1).where(lengths > 0, unmoved)]
    return Ragged(out.to(a.dtype), x.offsets), last.to(a.dtype)
