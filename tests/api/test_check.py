"""`opcheck.check`."""

import subprocess
import sys

import numpy as np
import pytest

import opcheck


def silu(x):
    return x / (1 + np.exp(-x))


def slope(cotangents, x):
    sigmoid = 1 / (1 + np.exp(-x))
    return {"x": cotangents["out"] * sigmoid * (1 + x * (1 - sigmoid))}


@pytest.fixture
def cases(project):
    return [project.write("mine/c.yaml", "{op: silu, cases: [{name: a, dims: {...: [3, 5]}}]}")]


def test_a_numpy_kernel_with_its_vjp(cases):
    report = opcheck.check(silu, "silu", vjp=slope, cases=cases, dtypes=[np.float32])
    assert {(r.backend, r.dtype, r.check, r.status) for r in report.results} == {
        ("silu", "float32", check, "pass") for check in ("output", "grad", "purity", "repeat")
    }
    with pytest.raises(opcheck.ConformanceError, match="FAIL  silu/a  kernel  float64  output"):
        opcheck.check(lambda x: np.tanh(x), "silu", cases=cases)


def test_a_torch_kernel_in_place_on_the_bundled_cases(project):
    import torch

    options = {
        "device": "cpu",
        "dtypes": "float32",
        "k": "edge[axes=[129]]",
        "raise_exception": False,
    }

    def kernel(x):
        return torch.nn.functional.silu(x, inplace=True)

    report = opcheck.check(kernel, "silu", in_place={"out": "x"}, **options)
    assert report.ok and "grad" in {r.check for r in report.results}
    assert not opcheck.check(kernel, "silu", **options).ok


def test_a_backend(cases):
    backend = opcheck.Backend("mine", dtypes=["float64"])
    backend.kernel("silu")(silu)
    assert opcheck.check(backend, "silu", cases=cases).summary["pass"] == 3
    with pytest.raises(opcheck.UsageError, match="its own device"):
        opcheck.check(backend, "silu", device="cpu")


@pytest.mark.parametrize(
    ("op", "options", "words"),
    [
        ("sillu", {}, "did you mean 'silu'"),
        (np.exp, {}, "use opcheck.compare"),
        ("silu", {"k": "nothing"}, "no case"),
        ("silu", {"cases": ["absent.yaml"]}, "no such file"),
        ("silu", {"overwrites": ["y"]}, "unknown input 'y'"),
        ("silu", {"device": "meta:x"}, "device"),
    ],
)
def test_what_the_command_answers_with_status_2(cases, op, options, words):
    with pytest.raises(opcheck.UsageError, match=words):
        opcheck.check(silu, op, raise_exception=False, **{"cases": cases} | options)


def test_a_kernel_that_refuses_everything_is_no_pass(cases):
    def refuses(x):
        raise opcheck.Unsupported

    with pytest.raises(opcheck.UsageError, match="executed no check"):
        opcheck.check(refuses, "silu", cases=cases)


def test_from_main_with_numpy_no_framework_is_imported(cases):
    script = (
        "import sys, opcheck; assert 'numpy' not in sys.modules; import numpy as np\n"
        "opcheck.check(lambda x: x / (1 + np.exp(-x)), 'silu', cases='mine', dtypes='float32')\n"
        "opcheck.compare(np.exp, np.exp, (np.ones(3),))\n"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_torch_proposes_the_gradient_of_a_kernel_without_float64(project):
    large = project.write("c.yaml", "{op: silu, cases: [{name: a, dims: {...: [96, 128]}}]}")
    options = {"vjp": slope, "cases": large, "dtypes": "float32", "checks": "grad"}
    (result,) = opcheck.check(silu, "silu", **options).results
    assert (result.status, result.coverage) == ("pass", None)
