"""A reference in torch, and a reference's own backward pass."""

import numpy as np
import pytest

from opcheck.errors import UsageError
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.runner.validation import _reference_error
from opcheck.suite import load_suite

SPEC = """
op: mine
{keys}
inputs: {{x: {{shape: [3, 4]}}}}
outputs: {{out: {{like: x}}}}
"""
X = np.random.default_rng(0).standard_normal((3, 4))
ONES = {"out": np.ones((3, 4))}


@pytest.fixture
def reference(project):
    def build(body, keys="reference: {torch: 'model.py:f'}", more=""):
        project.write("specs/mine.yaml", SPEC.format(keys=keys))
        head = "import numpy as np, torch\nF = torch.nn.functional\nKEPT = torch.ones(3, 4)\n"
        project.write("specs/model.py", f"{head}def f(x):\n    {body}\n{more}")
        project.write("cases/mine.yaml", "{op: mine, cases: [name: a]}")
        return Reference(load_suite().cases[0])

    return build


@pytest.mark.parametrize(
    "body",
    [
        "return (x.float() * x.to(torch.bfloat16)).half()",
        "return x.mul_(x.clone())  * KEPT",
        "return x * x @ torch.eye(4, dtype=torch.float32)",
        "return x * x * torch.tensor(0.1) * 10 @ torch.diag(KEPT[0])",
        "y = torch.zeros(3, 4, dtype=torch.half); y[:] = x * x; return y.float()",
    ],
)
def test_casts_are_lifted_in_both_directions(reference, body):
    inputs, squares = {"x": X.copy()}, reference(body)
    np.testing.assert_allclose(squares(inputs)["out"], X * X, rtol=1e-15)
    np.testing.assert_allclose(squares.vjp(inputs, ONES, ["x"])["x"], 2 * X, rtol=1e-15)
    assert (inputs["x"] == X).all()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return F.dropout(x, 0.5)", "is random"),
        ("return KEPT.copy_(x)", "cannot be lifted to float64"),
        ("return x.float().view(torch.int32)", "cannot be lifted to float64"),
    ],
)
def test_what_cannot_be_trusted_is_said(reference, body, words):
    with pytest.raises(BrokenReference, match=words):
        reference(body)({"x": X})


@pytest.mark.parametrize("body", ["return x.detach()", "return torch.from_numpy(x.numpy())"])
def test_there_is_no_proposal_where_autograd_cannot_follow(reference, body):
    assert reference(body).vjp({"x": X}, ONES, ["x"]) is None


def test_rounding_shows_a_cancellation_inside_a_fused_op(reference):
    inputs, exact = {"x": np.full((3, 4), -5.0)}, reference("return F.gelu(x)")
    rounded = exact.with_rounding(2.0**-30, np.random.default_rng(0))
    for call in (lambda r: r(inputs)["out"], lambda r: r.vjp(inputs, ONES, ["x"])["x"]):
        spread = (call(rounded) - call(exact)).std() * 2**30
        assert 0.1 < spread < 10  # though the values are about 1e-6


def test_rounding_moves_no_computed_index(reference):
    exact = reference("return x[:, (torch.arange(4.0) * 3 / 3).long()]")
    rounded = exact.with_rounding(2.0**-30, np.random.default_rng(0))
    assert all((rounded({"x": X})["out"] == X).all() for _ in range(4))


def test_a_numpy_reference_may_have_a_vjp(reference):
    keys, vjp = "reference: model.py:f\nvjp: model.py:g", "def g(cotangents, x): return {'x': %s}"
    found = reference("return x * x", keys, vjp % "2 * x * cotangents['out']")
    assert (found.vjp({"x": X}, ONES, ["x"])["x"] == 2 * X).all()
    assert found.with_rounding(1e-9, np.random.default_rng(0)) is None
    with pytest.raises(BrokenReference, match=r"grad x from the vjp model\.py:g is float64 \[4\]"):
        reference("return x * x", keys, vjp % "x[0]").vjp({"x": X}, ONES, ["x"])
    with pytest.raises(UsageError, match="does not take `cotangents`"):
        reference("return x * x", keys, "def g(x): pass")


def test_mistakes_in_naming_a_torch_reference(reference):
    with pytest.raises(UsageError, match="did you mean 'torch'"):
        reference("return x", "reference: {pytorch: 'model.py:f'}")
    with pytest.raises(BrokenReference, match="takes `xs`, but the spec has `x`"):
        reference("return x", "reference: {torch: 'model.py:g'}", "def g(xs): return xs")


@pytest.mark.parametrize(
    ("body", "keys", "words"),
    [
        ("return x + 1e-6 * np.random.rand()", "reference: model.py:f", "is random"),
        ("return np.exp(x.astype('f4')).astype('f8')", "reference: model.py:f", "not lifted"),
        ("return x * x", "reference: model.py:f\nvjp: model.py:g", "at odds"),
        ("return x * x.detach()", "reference: {torch: 'model.py:f'}", "at odds"),
        ("return np.round(np.round(x * 64) @ np.ones((4, 4)) * x)", "reference: model.py:f", ""),
        ("return np.log(1 + 1e-6 * x) + np.floor(x)", "reference: model.py:f", ""),
    ],
)
def test_validate_says_what_cannot_be_trusted(reference, body, keys, words):
    case = reference(body, keys, "def g(cotangents, x): return {'x': cotangents['out'] * x}").case
    message = _reference_error(None, case, None)
    assert words in message and bool(words) == bool(message)
