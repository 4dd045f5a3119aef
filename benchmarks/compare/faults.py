"""A pair's kernel as it is called: in float32 with one rounding, and with one planted fault."""

import torch

from benchmarks.compare.pairs import Pair

FAULTS = {
    "own": "the kernel's own bug, such as a mean over one element too few",
    "scale": "the output is 2% too large",
    "element": "the output's last element is 0",
    "narrow": "float32 inputs pass through float16; a half type's output is truncated, not rounded",
    "grad scale": "the first argument's gradient is 2% too large",
    "grad row": "the last row of the first argument's gradient is 20% too large",
    "grad column": "the last column of the last argument's gradient is 0",
}


class _OnGradient(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, fault):
        ctx.fault = fault
        return x.clone()

    @staticmethod
    def backward(ctx, grad):
        grad = grad.clone(memory_format=torch.contiguous_format)
        rows = grad.view(-1, grad.shape[-1])
        if ctx.fault == "grad scale":
            rows *= 1.02
        elif ctx.fault == "grad row":
            rows[-1] *= 1.2
        else:
            rows[:, -1] = 0
        return grad, None


def _truncated(y, dtype):
    rounded = y.detach().to(dtype)
    inward = torch.nextafter(rounded, torch.zeros_like(rounded))
    return torch.where(rounded.float().abs() > y.detach().abs(), inward, rounded).float()


def kernel_of(pair: Pair, output_dtype: torch.dtype, fault: str | None):
    def kernel(*args):
        wide = [x.float() if x.is_floating_point() else x for x in args]
        is_half = args[0].dtype != torch.float32
        if fault == "narrow" and not is_half:
            wide[0] = wide[0] + (wide[0].half().float() - wide[0]).detach()
        if fault and fault.startswith("grad"):
            tracked = [
                n for n, x in enumerate(args) if x.is_floating_point() and n not in pair.constant
            ]
            at = tracked[-1 if fault == "grad column" else 0]
            wide[at] = _OnGradient.apply(wide[at], fault)
        returned = pair.kernel(*wide, bug=fault == "own")
        y, *others = returned if isinstance(returned, tuple) else [returned]
        wrong = y.detach().clone(memory_format=torch.contiguous_format)
        if fault == "scale":
            wrong *= 1.02
        elif fault == "element":
            wrong.view(-1)[-1] = 0
        elif fault == "narrow" and is_half:
            wrong = _truncated(wrong, output_dtype)
        outputs = [each.to(output_dtype) for each in (wrong + (y - y.detach()), *others)]
        return tuple(outputs) if others else outputs[0]

    return kernel
