"""What does a large bfloat16 layer_norm cost, beside a script that calls `assert_close`?"""

import tempfile
from functools import cache
from pathlib import Path

from benchmarks.figures import Figure, figure
from benchmarks.speed.timing import Timing, python

# torch's own bfloat16 kernel adds up the parameters' gradients in bfloat16, which is a known fault.
_KERNEL = """
import torch

def layer_norm(x, weight, bias, eps=1e-5):
    inputs = [each.to(torch.promote_types(x.dtype, torch.float32)) for each in (x, weight, bias)]
    return torch.nn.functional.layer_norm(inputs[0], weight.shape, *inputs[1:], eps).to(x.dtype)
"""
_BACKEND = (
    _KERNEL
    + """
import opcheck

opcheck.TorchBackend("mine").kernel("layer_norm")(layer_norm)
"""
)
_PEER = (
    _KERNEL
    + """
shapes = [({rows}, {width}), ({width},), ({width},)]
inputs = [torch.rand(shape).mul(2).sub(1).bfloat16().requires_grad_() for shape in shapes]
wide = [each.detach().double().requires_grad_() for each in inputs]
got, want = layer_norm(*inputs), layer_norm(*wide)
upstream = torch.randn_like(got)
got.backward(upstream)
want.backward(upstream.double())
for a, b in zip([got, *(x.grad for x in inputs)], [want, *(x.grad for x in wide)]):
    torch.testing.assert_close(a, b.to(a.dtype), rtol=1.6e-2, atol=1e-3)
"""
)


@cache
def _checked(rows: int, width: int) -> Timing:
    inputs = f"{{x: {{shape: [{rows}, {width}]}}, weight: {{}}, bias: {{}}}}"
    with tempfile.TemporaryDirectory() as folder:
        case, backend = Path(folder, "case.yaml"), Path(folder, "mine.py")
        case.write_text(f"{{op: layer_norm, cases: [{{name: large, inputs: {inputs}}}]}}")
        backend.write_text(_BACKEND)
        checks = ["--dtype", "bfloat16", "--check", "output", "--check", "grad", "--strict"]
        return python("-m", "opcheck", "run", case, "-b", backend, *checks, tree=True)


def _both(a: Timing, b: Timing) -> tuple[str, str]:
    return (
        f"{a.cpu_seconds:.1f} CPU s against {b.cpu_seconds:.1f}",
        f"{a.tree_bytes >> 20:,} MiB against {b.tree_bytes >> 20:,}",
    )


def measure(tiny: bool) -> list[Figure]:
    rows, width, side = (16, 16, 16) if tiny else (2048, 4096, 8192)
    ours, peer = (
        _checked(rows, width),
        python("-c", _PEER.format(rows=rows, width=width), tree=True),
    )
    huge, (time, memory) = _checked(side, side), _both(ours, peer)
    name = "layer_norm at 2048 x 4096: times the {} of an assert_close script"
    return [
        figure(name.format("time"), ours.cpu_seconds / peer.cpu_seconds, time),
        figure(name.format("memory"), ours.tree_bytes / peer.tree_bytes, memory),
        figure(
            "layer_norm at 8192 x 8192: GiB of memory",
            huge.tree_bytes / 2**30,
            f"{huge.cpu_seconds:.0f} CPU s",
        ),
    ]
