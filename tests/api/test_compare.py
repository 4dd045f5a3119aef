"""`opcheck.compare` on torch tensors and NumPy arrays."""

import json
import pickle
import random
import signal

import numpy as np
import pytest
import torch
from torch.nn import functional as F

import opcheck


def llama_norm(x, weight, eps=1e-6):
    wide = x.to(torch.float32)
    return weight * (wide * torch.rsqrt(wide.pow(2).mean(-1, keepdim=True) + eps)).to(x.dtype)


def norm(x, weight, eps=1e-6):
    return F.rms_norm(x, x.shape[-1:], weight, eps)


def tensor(*shape, dtype=torch.float32, grad=True, seed=0):
    values = torch.randn(shape, generator=torch.Generator().manual_seed(seed + sum(shape)))
    return values.to(dtype).requires_grad_(grad)


def failed(*args, **options):
    report = opcheck.compare(*args, raise_exception=False, **options)
    return {r.check: r.message for r in report.results if r.status in ("fail", "error")}


def test_an_honest_kernel_passes_every_check_in_each_dtype():
    dtypes = [torch.float64, "float32", "bf16"]
    report = opcheck.compare(norm, llama_norm, (tensor(3, 16), tensor(16)), dtypes=dtypes)
    assert {(r.check, r.dtype) for r in report.results if r.status == "pass"} == {
        (check, dtype)
        for check in ("output", "grad", "purity", "repeat", "strides")
        for dtype in ("float64", "float32", "bfloat16")
    }
    assert report.ok and report.summary["pass"] == 15


def test_a_failure_is_an_assertion_with_the_report(tmp_path):
    def no_eps(x, weight, eps):
        return norm(x, weight, 0.0)

    with pytest.raises(AssertionError) as caught:
        opcheck.compare(no_eps, llama_norm, (tensor(3, 16), tensor(16)), {"eps": 1e-2})
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, opcheck.ConformanceError) and not error.report
    assert " on llama_norm/args in float32" in str(error).splitlines()[0]
    assert "FAIL  llama_norm/args  no_eps  float32  output" in str(error)
    assert "opcheck.compare(..., k='llama_norm/args'" in str(error)
    assert error.report._repr_html_().startswith("<pre>")
    for suffix in ("json", "xml", "md", "html", "txt"):
        error.report.save(tmp_path / f"r.{suffix}")
        assert "no_eps" in (tmp_path / f"r.{suffix}").read_text()
    assert json.loads((tmp_path / "r.json").read_text())["summary"] == error.report.summary
    with pytest.raises(opcheck.UsageError, match="suffix"):
        error.report.save(tmp_path / "r.py")


def test_a_wrong_gradient_alone_is_found():
    args = (tensor(3, 16), tensor(16))
    found = failed(lambda x, w: norm(x, w * 0.99 + 0.01 * w.detach()), llama_norm, args)
    assert set(found) == {"grad"} and found["grad"].startswith("grad w[")


def test_the_caller_is_left_as_it_was():
    x, outside = tensor(3, 4), tensor(4)
    x.grad, before = torch.ones(3, 4), x.detach().clone()

    def kernel(x):
        torch.rand(1), np.random.rand(), random.random()
        return x * outside

    def state():
        generators = torch.get_rng_state().tolist(), np.random.get_state()[2], random.getstate()
        flags = torch.get_float32_matmul_precision(), torch.is_grad_enabled()
        return generators, flags, torch.get_default_dtype(), signal.getsignal(signal.SIGALRM)

    torch.set_float32_matmul_precision("medium")
    try:
        with torch.inference_mode():
            earlier = state()
            assert opcheck.compare(kernel, lambda x: x.mul_(outside), (x,)).summary["pass"] == 5
            assert state() == earlier
    finally:
        torch.set_float32_matmul_precision("highest")
    assert torch.equal(x, before) and x.grad.eq(1).all() and outside.grad is None


@pytest.mark.parametrize("side", [0, 1])
def test_ctrl_c_reaches_the_caller(side):
    def interrupted(x):
        raise KeyboardInterrupt

    functions = [torch.exp, torch.exp]
    functions[side] = interrupted
    with pytest.raises(KeyboardInterrupt):
        opcheck.compare(*functions, (tensor(3),))


def test_the_kernel_sees_the_strides_and_dtypes_of_the_arguments():
    x, weight = tensor(4, 40, dtype=torch.bfloat16)[:, 3:19], tensor(16)
    seen = set()

    def kernel(x, weight):
        seen.add((x.stride(), x.storage_offset(), x.dtype, weight.dtype))
        return llama_norm(x, weight)

    opcheck.compare(kernel, llama_norm, (x, weight), checks=["output", "grad"])
    assert ((40, 1), 3, torch.bfloat16, torch.float32) in seen
    assert {each[:2] for each in seen} == {((40, 1), 3)}


def test_lists_dicts_integers_and_other_values():
    def reference(xs, index, *, scale, mode):
        assert mode == {"name": "sum"}
        total = (xs[0] + xs[1] * scale["by"])[index]
        return {"total": total, "best": total.argmax(-1), "parts": [xs[0] * 2, None], "n": 2}

    def kernel(xs, index, **options):
        return reference(xs, index, **options) | {"parts": [xs[0] * 2.1, None]}

    args = ([tensor(4, 3), tensor(4, 3, grad=False, seed=1)], torch.tensor([2, 0]))
    kwargs = {"scale": {"by": tensor(3)}, "mode": {"name": "sum"}}
    assert "no tensors: n" in opcheck.compare(reference, reference, args, kwargs).notes[0]
    assert failed(kernel, reference, args, kwargs)["output"].startswith("parts.0[")
    assert (
        "the reference has 3" in failed(lambda xs, i, **k: xs[0], reference, args, kwargs)["output"]
    )


def test_the_dtype_of_an_output_is_the_references():
    x = tensor(3, 4, dtype=torch.bfloat16, grad=False)
    assert "want bfloat16" in failed(lambda x: x.float().exp(), torch.exp, (x,))["output"]
    assert not failed(torch.exp, lambda x: x.double().exp(), (x,))
    narrow = failed(lambda x: x.half().exp(), lambda x: x.double().exp(), (x.float(),))
    assert "want float32" in narrow["output"]


def test_numpy_on_either_side():
    def reference(x):
        powers = np.exp(x.astype(np.float32) - x.max(axis=-1, keepdims=True))
        return (powers / powers.sum(-1, keepdims=True, dtype=np.float32)).astype(x.dtype)

    def vjp(cotangents, x):
        y, w = reference(x), cotangents["out"]
        return {"x": y * (w - (w * y).sum(-1, keepdims=True))}

    x = tensor(3, 5)
    array = x.detach().numpy()
    assert opcheck.compare(lambda x: x.softmax(-1), reference, (x,)).summary["pass"] == 5
    assert opcheck.compare(reference, reference, (array.T,), vjp=vjp).summary["pass"] == 5
    assert "grad" in failed(reference, reference, (array,), vjp=lambda cotangents, x: {"x": x})
    assert "output" in failed(lambda x: x.softmax(0), reference, (array,), device="cpu")


def test_declarations():
    def doubles(x):
        x.mul_(2)

    def spoils(rows, weight):
        out = norm(rows.clone(), weight.detach())
        rows.data.zero_()
        return out

    x, args = tensor(3, 4), (tensor(3, 16), tensor(16))
    assert not failed(doubles, lambda x: 2 * x, (x,), in_place={"out": "x"})
    assert not failed(doubles, doubles, (x,), in_place={"out": "x"})
    found = failed(spoils, llama_norm, args)
    assert set(found) == {"grad", "purity"} and 'overwrites=["rows"]' in found["purity"]
    report = opcheck.compare(spoils, llama_norm, args, overwrites=["x"], no_grad=["weight"])
    assert "overwrites rows; no_grad weight" in " ".join(str(report).split())


@pytest.mark.parametrize(
    ("reference", "words"),
    [
        (lambda x: F.dropout(x, 0.5), "is random"),
        (lambda x: x + 1e-4 * random.random(), "is random"),
        (lambda x: torch.from_numpy(np.exp(x.numpy().astype("f4"))), "not lifted to float64"),
        (lambda x: x.exp() + x.detach(), "at odds with its numeric gradient"),
        (lambda x: x @ x, "raised RuntimeError"),
        (lambda x: x * {torch.float32: 1}[x.dtype], "cannot be lifted to float64"),
        (lambda x: None, "returned no tensor"),
    ],
)
def test_a_reference_that_cannot_be_trusted_gives_no_verdict(reference, words):
    with pytest.raises(opcheck.UsageError, match=words):
        opcheck.compare(torch.exp, reference, (tensor(3, 8),), raise_exception=False)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"args": ()}, "no tensor"),
        ({"atol": 1e-3}, "there is no atol"),
        ({"dtype": "float32"}, "did you mean 'dtypes'"),
        ({"dtypes": ["int64"]}, "converts float arguments"),
        ({"dtypes": []}, "is empty"),
        ({"checks": ["outputs"]}, "did you mean 'output'"),
        ({"checks": ["error"]}, "executed no check"),
        ({"overwrites": ["wieght"]}, "did you mean 'weight'"),
        ({"compute": "fp8"}, "unknown precision"),
        ({"shapes": ["... D"]}, "one entry for each of the 2"),
        ({"shapes": ["D", "D"]}, "shapes: x"),
        ({"shapes": ["D N", "D"]}, "shapes: "),
        ({"k": "nothing"}, "no case"),
        ({"device": "gpu"}, "device"),
    ],
)
def test_mistakes_in_the_call(options, words):
    with pytest.raises(opcheck.UsageError, match=words):
        opcheck.compare(norm, llama_norm, **{"args": (tensor(3, 16), tensor(16))} | options)


def test_edge_sizes_find_a_tail_that_the_arguments_do_not_have():
    def whole_blocks(x, weight):
        blocks = max(x.shape[-1] // 8, 1) * 8
        return x * weight * torch.rsqrt(x[..., :blocks].pow(2).mean(-1, keepdim=True) + 1e-6)

    args, options = (
        (tensor(3, 16), tensor(16)),
        {"shapes": ["... D", "D"], "checks": ["output"], "k": "edge[D="},
    )
    assert not failed(whole_blocks, llama_norm, args)
    assert failed(whole_blocks, llama_norm, args, **options)
    assert len(opcheck.compare(norm, llama_norm, args, **options).results) > 5


def test_sizes_that_the_reference_refuses_are_counted():
    def halves(x):
        return x.unflatten(-1, (2, -1)).prod(-2)

    report = opcheck.compare(
        halves, halves, (tensor(3, 16),), shapes=["3 D"], checks=["output"], k="edge[D="
    )
    assert "left out, as the reference refused" in str(report) and report.ok


def test_generated_indices_stay_inside_their_axis():
    args, ran = (tensor(4, 50), torch.tensor([49, 7, -100, 20])), set()

    def loss(logits, target):
        ran.add(logits.shape[1])
        return F.cross_entropy(logits, target, reduction="sum")

    report = opcheck.compare(loss, loss, args, shapes=["N V", "N"], checks=["output"], k="edge[N=")
    assert not report.notes and {1, 7} <= ran


class Scale(torch.nn.Module):
    def __init__(self, name="weight", leak=0.0):
        super().__init__()
        self.name, self.leak = name, leak
        self.register_parameter(name, torch.nn.Parameter(torch.randn(8)))
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, x):
        self.calls += 1
        weight = getattr(self, self.name)
        return x * (weight + self.leak * (weight - weight.detach()))


def test_the_parameters_of_modules_are_shared_inputs():
    x, reference, kernel = tensor(3, 8), Scale(), Scale("gamma")
    weight = reference.weight
    assert not failed(kernel, reference, (x,), dtypes=["float32", "bfloat16"])
    assert failed(Scale(leak=0.1), reference, (x,))["grad"].startswith("grad weight[")
    assert "grad" in failed(lambda x: x * reference.weight.detach(), reference, (x,))
    assert "are not checked" in opcheck.compare(lambda x: x * weight, reference, (x,)).notes[0]
    assert reference.weight is weight and weight.grad is None and not kernel.calls
    with pytest.raises(opcheck.UsageError, match="same parameters"):
        opcheck.compare(torch.nn.Linear(8, 8), reference, (x,))


def test_a_wide_output_may_pass_through_a_half_type_only_where_the_references_does():
    def wide_norm(x, weight):
        return llama_norm(x.float(), weight)

    args = (tensor(3, 16, dtype=torch.bfloat16), tensor(16))
    assert "rounds to bfloat16 inside" in opcheck.compare(llama_norm, llama_norm, args).notes[0]
    assert "output" in failed(llama_norm, wide_norm, args)


def test_tensors_of_8_bits():
    def quantise(x, scale, factor=1.0):
        return (x.float() * scale * factor).to(torch.float8_e4m3fn)

    args = (tensor(8, 16, grad=False).to(torch.float8_e5m2), tensor(16, grad=False))
    assert not failed(quantise, quantise, args)
    assert "output" in failed(lambda *args: quantise(*args, 1.03), quantise, args)


def test_the_default_epsilon_of_rms_norm_is_that_of_the_dtype_under_test():
    x = (1e-3 * tensor(3, 16)).detach().requires_grad_()
    assert not failed(torch.nn.RMSNorm(16), torch.nn.RMSNorm(16), (x,), dtypes=["f32", "f64"])


@pytest.mark.parametrize("array", [torch.Tensor.detach, torch.Tensor.numpy])
def test_a_size_at_which_the_reference_is_too_costly_is_left_out(array):
    lengths = set()

    def quadratic(x):
        lengths.add(len(x))
        return (x @ x.T).sum(0)

    args, options = (array(tensor(4, 2, grad=False)),), {"shapes": ["L 2"], "checks": ["output"]}
    report = opcheck.compare(quadratic, quadratic, args, deep=True, k="L=7", **options)
    assert max(lengths) < 10_000 and "L=70001" in report.notes[-1]
    linear = opcheck.compare(abs, abs, args, deep=True, k="L=70001", **options)
    assert linear.summary["pass"] == 1
