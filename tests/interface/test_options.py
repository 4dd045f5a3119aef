"""What a kernel may declare."""

import numpy as np
import pytest

import opcheck
from opcheck.interface.options import unknown_names

NUMPY = """
import numpy as np, opcheck
backend = opcheck.Backend("mine")
sigmoid = lambda x: 1 / (1 + np.exp(-x))
slope = lambda x: sigmoid(x) * (1 + x * sigmoid(-x))
"""
TORCH = """
import opcheck, torch
backend = opcheck.TorchBackend("mine")

class Silu(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x):
        ctx.x = x.data if SPOILS == "x" else x.detach().clone()
        return x * x.sigmoid()

    @staticmethod
    def backward(ctx, upstream):
        slope = ctx.x.sigmoid() * (1 + ctx.x * (-ctx.x).sigmoid())
        if SPOILS == "x":
            ctx.x.zero_()
        if SPOILS == "cotangents" and 0 not in upstream.stride():
            return upstream.data.mul_(slope)
        return upstream * slope
"""


@pytest.fixture
def failures(project):
    project.write("cases/c.yaml", "{op: silu, cases: [{name: c, dims: {...: [3, 5]}}]}")

    def run(source):
        project.write("mine.py", source)
        results = project.check("mine.py", dtypes=["float64"])
        assert {"output", "purity", "repeat"} <= {r.check for r in results}
        return {r.check: r.message for r in results if r.status not in ("pass", "unsupported")}

    return run


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"overwrite": ["x"]}, TypeError, "did you mean 'overwrites'"),
        ({"compute": "tf33"}, ValueError, "did you mean 'tf32'"),
        ({"overwrites": True}, TypeError, "takes names"),
        ({"in_place": True}, TypeError, "maps names"),
        ({"in_place": {"a": "x", "b": "x"}}, ValueError, "cannot both"),
        ({"backward_once": "yes"}, TypeError, "True or False"),
    ],
)
def test_a_malformed_option_is_refused(options, error, words):
    for register in (opcheck.Backend("mine").kernel, opcheck.Backend("mine").vjp):
        with pytest.raises(error, match=words):
            register("silu", **options)


def test_declarations_are_described_and_held_against_the_op():
    backend = opcheck.Backend("mine")
    backend.kernel("silu", compute="bf16", overwrites="xx", in_place={"out": "x"})(np.exp)
    backend.vjp("silu", in_place={"x": "result"}, backward_once=True)(np.exp)
    description = backend.describe()
    assert description.declared == {
        "silu": "compute bfloat16; overwrites xx; in_place out in x; "
        "vjp: in_place x in result; backward_once"
    }
    assert list(unknown_names(description.kernels[0], ["x"], ["out"])) == [
        "overwrites: unknown input 'xx'; did you mean 'x'?",
        "in_place: unknown output 'result'; choose from out, cotangents",
    ]


def test_an_output_in_place_is_read_from_its_input(failures):
    register = NUMPY + "backend.kernel('silu', in_place={'out': 'x'})(lambda x: %s)"
    assert not failures(register % "np.multiply(x, sigmoid(x), out=x)")
    assert not failures(register % "np.copyto(x, x * sigmoid(x))")
    assert "output" in failures(register % "x * sigmoid(x)")


def test_a_gradient_in_place_is_read_from_its_cotangent(failures):
    register = NUMPY + (
        "backend.kernel('silu')(lambda x: x * sigmoid(x))\n"
        "backend.vjp('silu', in_place={'x': 'out'})(lambda cotangents, x: %s)"
    )
    assert not failures(register % "np.copyto(cotangents['out'], cotangents['out'] * slope(x))")
    assert set(failures(register % "{'x': cotangents['out'] * slope(x)}")) == {"grad"}


def test_purity_names_the_call_and_the_option(failures):
    source = TORCH + (
        "SPOILS = ''\n"
        "@backend.kernel('silu')\n"
        "def silu(x):\n"
        "    out = Silu.apply(x)\n"
        "    x.data.mul_(1 + x.requires_grad) if x.requires_grad else None\n"
        "    return out"
    )
    message = failures(source)["purity"]
    assert "the forward call changed it, when gradients were asked for" in message
    assert 'overwrites=["x"]' in message


@pytest.mark.parametrize(
    ("spoils", "options", "failed"),
    [
        ("cotangents", "", {"purity"}),
        ("cotangents", "overwrites=['x']", {"purity"}),
        ("cotangents", "overwrites=['cotangents']", set()),
        ("x", "overwrites=['x']", {"grad"}),
        ("x", "backward_once=True", {"purity"}),
        ("x", "overwrites=['x'], backward_once=True", set()),
    ],
)
def test_a_backward_pass_may_use_up_only_what_is_declared(failures, spoils, options, failed):
    register = f"backend.kernel('silu', {options})(lambda x: Silu.apply(x))"
    found = failures(f"{TORCH}SPOILS = {spoils!r}\n{register}")
    assert set(found) == failed
    assert "purity" not in found or "the backward pass changed it" in found["purity"]
