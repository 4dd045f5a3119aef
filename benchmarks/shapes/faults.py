"""The faults, and a backend with a form for each. They are model-labelled.

It uses only what the first release had, so that the same file runs on that as well.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace

import torch

import opcheck
from benchmarks.shapes import kernels

TWIN = " (correct)"
HALVES = (torch.float16, torch.bfloat16)


@dataclass(frozen=True)
class Fault:
    """Both functions get the call's arguments as attributes; `harm` also gets the kernel."""

    op: str
    kind: str
    name: str
    path: Callable
    harm: Callable
    layout: Callable | None = None  # what the path asks of the strides, beside the sizes


def zero_past(axis, start, name=None):
    """An output that is not written from `start` on, or an input that is not read."""

    def cut(x):
        head, tail = x.tensor_split([start], axis)
        return torch.cat([head, tail * 0], axis)

    return lambda c, run: run(**{name: cut(getattr(c, name))}) if name else cut(run())


def gradient_past(name, axis, start):
    """The result is right, but an input gets no gradient from `start` on."""

    def harm(c, run):
        x = getattr(c, name)
        head, tail = x.tensor_split([start], axis)
        return run(**{name: torch.cat([head, tail.detach()], axis)})

    return harm


def without_tail(name, axis, tile):
    return lambda c, run: zero_past(axis, getattr(c, name).shape[axis] // tile * tile, name)(c, run)


def zeros(c, run):
    return run() * 0


def half_sum_softmax(c, run):
    weights = (c.x - c.x.amax(c.axis, True)).exp()
    return weights / weights.sum(c.axis, True).half()


def is_filter(c, size):
    return c.weight.shape[2:] == (size, size) and c.stride == [1, 1] and c.dilation == [1, 1]


MODEL, TILE, LONG, SUM, VIEW, MASK = "model size", "tile", "long axis", "sum", "view", "NaN, mask"
# fmt: off
FAULTS = [
    Fault("attention", MODEL, "a head is read only up to 64",
          lambda c: c.q.shape[3] > 64, zero_past(3, 64, "q")),
    Fault("attention", MODEL, "causal is ignored for heads of 256 in a half type",
          lambda c: c.q.shape[3] == 256 and c.causal and c.dtype in HALVES,
          lambda c, run: run(causal=False)),
    Fault("attention", MODEL, "one query with a mask loses the keys past 1024",
          lambda c: c.q.shape[2] == 1 and c.k.shape[2] > 1024 and c.q.shape[3] >= 64
          and c.mask is not None, zero_past(2, 1024, "v")),
    Fault("attention", MODEL, "heads past 8 are unwritten in a batch over 3",
          lambda c: len(c.q) > 3 and c.q.shape[1] > 8, zero_past(1, 8)),
    Fault("attention", MODEL, "keys past 128 get no gradient with heads of 96",
          lambda c: c.q.shape[3] == 96 and c.k.shape[2] > 128, gradient_past("k", 2, 128)),
    Fault("attention", VIEW, "one query walks v with the strides of k",
          lambda c: c.q.shape[2] == 1 and c.q.shape[3] >= 64 and c.v.shape[1] > 1,
          lambda c, run: run(v=c.v.roll(1, 2)),
          lambda c: c.k.stride()[2:] == c.v.stride()[2:] and c.k.stride(1) != c.v.stride(1)),
    Fault("attention", TILE, "whole tiles of queries drop the last keys",
          lambda c: c.q.shape[2] in (64, 128) and c.k.shape[2] % 16 and not c.causal,
          without_tail("v", 2, 16)),
    Fault("matmul", TILE, "exactly 16 rows drop the last K % 8 terms",
          lambda c: c.a.shape[-2] == 16 and c.a.shape[-1] % 8, without_tail("a", -1, 8)),
    Fault("matmul", TILE, "whole tiles of 64 in M and K drop the last columns",
          lambda c: c.a.shape[-2:] == (64, 64) and c.b.shape[-1] % 16, without_tail("b", -1, 16)),
    Fault("matmul", MODEL, "a batch is cut at 64",
          lambda c: c.a.ndim == c.b.ndim == 3 and len(c.b) > 64, zero_past(0, 64)),
    Fault("matmul", MODEL, "one row against a large weight stops at K = 1024",
          lambda c: c.a.shape[-2] == 1 and c.a.shape[-1] > 1024 and c.b.shape[-1] >= 128,
          zero_past(-1, 1024, "a")),
    Fault("matmul", LONG, "a 16-bit batch index wraps",
          lambda c: c.a.ndim == 3 and len(c.a) > 2**16, zero_past(0, 2**16)),
    Fault("matmul", LONG, "rows past 2^16 are unwritten on whole tiles",
          lambda c: c.a.shape[-2] > 2**16 and c.b.shape[-1] % 16 == 0, zero_past(-2, 2**16)),
    Fault("conv2d", MODEL, "3 x 3 with stride 1 gives zeros from 32 channels",
          lambda c: is_filter(c, 3) and min(c.weight.shape[:2]) >= 32, zeros),
    Fault("conv2d", MODEL, "1 x 1 stops at 256 channels",
          lambda c: is_filter(c, 1) and c.x.shape[1] > 256, zero_past(1, 256, "x")),
    Fault("conv2d", MODEL, "depthwise drops the bias from 128 channels",
          lambda c: c.groups == c.x.shape[1] >= 128 and c.bias is not None,
          lambda c, run: run(bias=c.bias * 0)),
    Fault("conv2d", LONG, "filters past 2^16 are unwritten",
          lambda c: len(c.weight) > 2**16, zero_past(1, 2**16)),
    Fault("rms_norm", MODEL, "the weight stops at 1024",
          lambda c: c.x.shape[-1] > 1024 and c.weight is not None, zero_past(0, 1024, "weight")),
    Fault("rms_norm", VIEW, "the rows of a slice of a fused tensor are taken as packed",
          lambda c: c.x.ndim == 2 and c.x.shape[1] >= 128 and len(c.x) > 1,
          lambda c, run: run(x=c.x.roll(1, 0)),
          lambda c: c.x.stride(1) == 1 and c.x.stride(0) >= 2 * c.x.shape[1]),
    Fault("layer_norm", LONG, "rows past 2^16 get no gradient",
          lambda c: c.x.ndim == 2 and len(c.x) > 2**16, gradient_past("x", 0, 2**16)),
    Fault("layer_norm", MODEL, "rows wider than 8192 lose the bias",
          lambda c: 8192 < c.x.shape[-1] <= 16384 and c.bias is not None,
          lambda c, run: run(bias=c.bias * 0)),
    Fault("softmax", SUM, "the denominator is kept in float16",
          lambda c: c.dtype == torch.float16, half_sum_softmax),
    Fault("softmax", MASK, "a first block of 1024 hidden elements gives NaN",
          lambda c: c.axis == -1 and c.x.shape[-1] > 1024
          and c.x[..., :1024].isneginf().all(-1).any(), lambda c, run: run() * torch.nan),
    Fault("cross_entropy", MODEL, "smoothing is lost past 100,000 classes",
          lambda c: c.logits.shape[1] > 100_000 and c.label_smoothing,
          lambda c, run: run(label_smoothing=0.0)),
    Fault("reduce_mean", SUM, "the count is kept in float16",
          lambda c: c.dtype == torch.float16 and c.x.shape[c.axis] > 2048,
          lambda c, run: c.x.sum(c.axis, c.keepdims) / torch.tensor(c.x.shape[c.axis]).half()),
    Fault("reduce_max", MASK, "NaN is swallowed",
          lambda c: c.x.isnan().any(), lambda c, run: run(x=c.x.nan_to_num(-torch.inf))),
    Fault("cumsum", LONG, "the carry along the first axis stops at 2^15",
          lambda c: c.axis == 0 and len(c.x) > 2**15,
          lambda c, run: torch.cat([part.cumsum(0) for part in c.x.split(2**15)])),
    Fault("embedding", LONG, "indices wrap at 16 bits",
          lambda c: len(c.weight) > 2**16, lambda c, run: run(indices=c.indices % 2**16)),
    Fault("swiglu", MODEL, "rows wider than 8192 get no gradient there",
          lambda c: c.gate.ndim > 1 and c.gate.shape[-1] > 8192, gradient_past("up", -1, 8192)),
]
# fmt: on


def kernel_with(fault: Fault, is_harmed: bool) -> Callable:
    """It declines every call off its path, where it would only repeat the correct kernel."""

    def kernel(**given):
        floats = {k: v for k, v in given.items() if torch.is_tensor(v) and v.is_floating_point()}
        dtype = next(iter(floats.values())).dtype
        call = SimpleNamespace(dtype=dtype, **given)
        if not fault.path(call):
            raise opcheck.Unsupported("the call is off the path of the fault")
        wide = given | {k: v.float() if dtype in HALVES else v for k, v in floats.items()}

        def run(**changes):
            return getattr(kernels, fault.op)(**wide | changes)

        if is_harmed and (fault.layout is None or fault.layout(call)):
            return fault.harm(SimpleNamespace(dtype=dtype, **wide), run).to(dtype)
        return run().to(dtype)

    return kernel


backend = opcheck.TorchBackend("shapes")
for each in FAULTS:
    backend.kernel(each.op, each.name)(kernel_with(each, True))
    backend.kernel(each.op, each.name + TWIN)(kernel_with(each, False))
