"""Elements that must not affect the result."""

import pytest

SPEC = """
dims: {B: 3, S: 5}
inputs:
  x: {shape: [B, S], dtype: %s, unread: "%s"}
  used: {shape: [B], dtype: int64, data: [2, 0, 4]}
outputs: {out: {shape: [B]}}
"""
REFERENCE = """
def past(x, used): return np.arange(x.shape[1]) >= used[:, None]
def op(x, used): return (x * ~past(x, used)).sum(1).astype(float)
"""
PAST = "index(x, 1) >= along(used, x, 0)"
KERNEL = """
def op(x, used):
    x, keep = x.astype(f32), np.arange(x.shape[1]) < used[:, None]
    return (%s).sum(1)
"""


@pytest.mark.parametrize("dtype", ["T", "float8_e4m3fn"])
@pytest.mark.parametrize("unread", [PAST, "op.py:past"])
def test_multiplying_by_zero_fails_and_selecting_passes(op, unread, dtype):
    op.define(SPEC % (dtype, unread), REFERENCE)
    assert op.run(KERNEL % "np.where(keep, x, 0)")["isolation"].status == "pass"
    wrong = op.wrong(KERNEL % "x * keep")
    assert list(wrong) == ["isolation"]
    assert "with NaN in the unread elements of x" in wrong["isolation"]


def test_a_gradient_must_not_read_them_either(op):
    op.define(SPEC % ("T", PAST), REFERENCE)
    vjp = """
@backend.vjp("op")
def vjp(cotangents, x, used):
    return {"x": (np.arange(5) < used[:, None]) * cotangents["out"][:, None] + %s}
"""
    assert op.wrong(KERNEL % "np.where(keep, x, 0)" + vjp % "0") == {}
    assert "grad x" in op.wrong(KERNEL % "np.where(keep, x, 0)" + vjp % "0 * x")["isolation"]


def test_integers_get_other_values(op):
    op.define(SPEC % ("int8", PAST), REFERENCE)
    assert op.wrong(KERNEL % "x * keep") == {}
    assert "other values" in op.wrong(KERNEL % "x * (keep | (x < -100))")["isolation"]


def test_an_update_may_leave_them_where_they_are(op):
    op.define(
        (SPEC % ("T", PAST)).replace("{shape: [B]}}", "{updates: x}}"),
        REFERENCE + "def op(x, used): return np.where(past(x, used), x, 2 * x)",
    )
    assert op.wrong("def op(x, used): x[np.arange(5) < used[:, None]] *= 2") == {}


@pytest.mark.parametrize(
    ("unread", "words"),
    [
        ("index(x, 1) >= 0", "depends on `unread` of x"),
        ("used > 0", "does not broadcast to [3, 5]"),
        ("index(x, 1)", "must give true or false"),
        ("index(x, 2) > 0", "has no value"),
    ],
)
def test_a_wrong_mask_is_blamed_on_the_spec(op, unread, words):
    op.define(SPEC % ("T", unread), REFERENCE)
    results = op.results(KERNEL % "np.where(keep, x, 0)")
    (failure,) = [result for result in results if result.status in ("fail", "error")]
    assert failure.backend == "reference"
    assert words in failure.message


@pytest.mark.parametrize("unread", ["index(xs[i], 0) > i", "op.py:past"])
def test_each_tensor_of_a_list_has_its_own(op, unread):
    op.define(
        f"inputs: {{xs: {{shape: [3], count: 2, unread: '{unread}'}}}}\noutputs: {{out: }}",
        """
        def past(): return [np.arange(3) > i for i in range(2)]
        def op(xs): return xs[0][0] + xs[1][1]
        """,
    )
    assert op.wrong("def op(xs): return xs[0][0] + xs[1][1] + 0 * xs[1][0]") == {}
    assert "isolation" in op.wrong("def op(xs): return xs[0][0] + xs[1][1] + 0 * xs[0][1]")
