"""A warm `opcheck.compare` on small tensors, against one `assert_close` test of the same call."""

import statistics
import time

import torch
from torch.nn import functional as F

import opcheck
from benchmarks.figures import Figure, figure


def _reference(x, weight):
    wide = x.to(torch.float32)
    return weight * (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + 1e-6)).to(x.dtype)


def _kernel(x, weight):
    return F.rms_norm(x, x.shape[-1:], weight, 1e-6)


def _assert_close(args) -> None:
    found = []
    for function in (_kernel, _reference):
        copies = [x.detach().clone().requires_grad_() for x in args]
        out = function(*copies)
        out.backward(torch.ones_like(out))
        found.append([out, *(x.grad for x in copies)])
    for got, want in zip(*found, strict=True):
        torch.testing.assert_close(got, want)


def measure() -> Figure:
    """The two take turns, so that both meet the same load. The first turn only warms up."""
    torch.manual_seed(0)
    args = torch.randn(8, 64, requires_grad=True), torch.randn(64, requires_grad=True)
    ours, theirs = [], []
    for _ in range(31):
        started = time.process_time()
        opcheck.compare(_kernel, _reference, args)
        middle = time.process_time()
        for _ in range(20):
            _assert_close(args)
        ours.append(middle - started)
        theirs.append((time.process_time() - middle) / 20)
    one, other = statistics.median(ours[1:]), statistics.median(theirs[1:])
    detail = f"{1000 * one:.0f} ms against {1000 * other:.2f} ms of CPU"
    return figure("A warm `compare`, in `assert_close` tests", one / other, detail)


if __name__ == "__main__":
    torch.set_num_threads(1)
    print(measure().measured)
