"""A known fault excuses what it describes, and nothing else."""

import pytest

import opcheck

SOURCE = """
import numpy as np, opcheck
from opcheck.faults import *

backend = opcheck.Backend("mine", versions={{"lib": "1.2.0.dev3+cpu"}})
sigmoid = lambda x: 1 / (1 + np.exp(-x))

@backend.kernel("silu")
def silu(x):
    out = x * sigmoid(x)
    return ({out}).astype(x.dtype)

@backend.vjp("silu")
def backward(x, cotangents):
    grad = cotangents["out"] * sigmoid(x) * (1 + x * (1 - sigmoid(x)))
    return {{"x": ({grad}).astype(x.dtype)}}

@backend.known_fault("silu", reason="r", seen="1", {options})
def fault(x, outputs, cotangents):
    yield from [{effects}]
"""
SEVEN = "np.where(x == 3, 7, out)"


@pytest.fixture
def run(project):
    project.write("cases/c.yaml", "{op: silu, cases: [{name: c, inputs: {x: {data: [1, 2, 3]}}}]}")

    def run(effects, out="out", grad="grad", options="", check="output", dtype="float32"):
        source = SOURCE.format(effects=effects, out=out, grad=grad, options=options)
        project.write("mine.py", source)
        (result,) = project.check("mine.py", checks=[check], dtypes=[dtype])
        return result

    return run


@pytest.mark.parametrize(
    ("effects", "out", "status"),
    [
        ("Wrong('out', x == 3)", SEVEN, "xfail"),
        ("Wrong('out', x == 2)", SEVEN, "fail"),
        ("Wrong('out', x == 3)", SEVEN + " + (x == 1)", "fail"),
        ("Wrong('out', values=7)", SEVEN, "xfail"),
        ("Wrong('out', x == 3, values=7.01)", SEVEN, "fail"),
        ("Wrong('out', values=7.01, error=0.1)", SEVEN, "xfail"),
        ("Wrong('out', error=5)", SEVEN, "xfail"),
        ("Wrong('out', error=4)", SEVEN, "fail"),
        ("Wrong('out', error=np.inf)", "out * np.nan", "fail"),
        ("Wrong('out', want=np.nan)", SEVEN, "fail"),
        ("Wrong('grad x')", SEVEN, "fail"),
        ("", SEVEN, "fail"),
        ("AsIf(x=2 * x)", "2 * x * sigmoid(2 * x)", "xfail"),
        ("AsIf(x=2 * x)", "2 * out", "fail"),
        ("Corrected('out', outputs['out'][:, 0])", "out[:, None]", "xfail"),
        ("Corrected('out', outputs['out'][:, 0])", "out[:, None] + 1", "fail"),
        ("Rounded('tf32')", "out.astype('float16')", "xfail"),
        ("Rounded('tf32')", "out * 1.2", "fail"),
        ("Wrong('out'), Workaround(dtype='float64')", "out * (x.itemsize == 8)", "xfail"),
        ("Wrong('out'), Workaround(dtype='float64')", "out * 0", "fail"),
    ],
)
def test_only_what_a_fault_describes_is_excused(run, effects, out, status):
    result = run(effects, out)
    assert result.status == status, result.message


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16"])
@pytest.mark.parametrize(
    ("out", "grad", "status"),
    [
        ("out", "np.where(x == 3, np.nan, grad)", "xfail"),
        ("out", "np.where(x == 3, np.nan, grad * 2)", "fail"),
        ("out", "np.where(x == 3, -1234, grad)", "fail"),
        ("out * 0", "np.where(x == 3, np.nan, grad)", "fail"),
    ],
)
def test_the_rest_of_a_gradient_is_judged(run, dtype, out, grad, status):
    result = run("Wrong('grad x', x == 3, np.nan)", out, grad, check="grad", dtype=dtype)
    assert result.status == status, result.message


@pytest.mark.parametrize(
    ("crash", "status"),
    [
        ("corrupts=True)(lambda x: True)", "xfail"),
        ("corrupts=True)(lambda x: False)", "fail"),
        ("corrupts=False)(lambda x: True)", "fail"),
    ],
)
def test_a_fault_that_damages_memory_may_crash_the_call_that_judges_another(project, crash, status):
    project.write("cases/c.yaml", "{op: silu, cases: [{name: c, inputs: {x: {data: [1, 2, 3]}}}]}")
    source = SOURCE.format(
        effects="AsIf(x=2 * x)",
        out="out",
        grad="__import__('os').abort() if x.max() == 6 else grad * 2",
        options="",
    )
    listed = f"backend.known_fault('silu', reason='damage', seen='1', statuses=['crash'], {crash}"
    project.write("mine.py", source + listed)
    outcome = project.cli("run", "-b", "mine.py", "--dtype", "float32", "--check", "grad")
    (result,) = outcome.results(backend="mine", check="grad")
    assert result["status"] == status
    assert ("a call to judge a known fault failed" in result["message"]) == (status == "fail")


@pytest.mark.parametrize(
    ("wrong", "values", "status"), [(0, 0, "xfail"), (0, 7, "fail"), (7, 0, "fail")]
)
def test_a_gradient_at_a_tie_is_excused_as_it_is_described(project, wrong, values, status):
    case = "{name: c, inputs: {x: {data: [[1, 3, 3], [1, 2, 3]]}}}"
    project.write("cases/c.yaml", f"{{op: reduce_max, cases: [{case}]}}")
    project.write(
        "mine.py",
        f"""
        import numpy as np, opcheck
        from opcheck.faults import Workaround, Wrong

        backend = opcheck.Backend("mine")
        backend.kernel("reduce_max")(lambda x, axis, keepdims: x.max(axis))

        @backend.vjp("reduce_max")
        def backward(x, cotangents):
            ties = (x == 3).sum(1, keepdims=True)
            grad = (x == 3) * cotangents["out"][:, None] / ties
            if x.itemsize == 4:
                grad = np.where(ties > 1, {wrong} * grad, grad)
            return {{"x": grad.astype(x.dtype)}}

        @backend.known_fault("reduce_max", reason="r", seen="1")
        def fault(x):
            yield Wrong("grad x", np.array([[True], [False]]), values={values})
            yield Workaround(dtype="float64")
        """,
    )
    (result,) = project.check("mine.py", checks=["grad"], dtypes=["float32"])
    assert result.status == status, result.message


def test_a_failure_beside_a_fault_names_the_element_that_remains(run):
    result = run("Wrong('out', x == 3)", SEVEN + " + (x == 1)")
    assert (result.mismatch.index, result.mismatch.wrong, result.known) == ([0], 1, "")
    assert "after allowing for 'r (seen on 1)'" in result.message


@pytest.mark.parametrize(
    ("versions", "words"),
    [
        ({"lib": ">=1.2,<1.3"}, ""),
        ({"lib": "<1.2"}, "listed for lib<1.2, and this is 1.2.0.dev3+cpu"),
        ({"other": ">1"}, "the backend gives no such version"),
    ],
)
def test_a_fault_excuses_only_its_versions(run, versions, words):
    result = run("Wrong('out')", SEVEN, options=f"versions={versions}, kind='convention'")
    assert (result.status, result.known_kind) == (
        ("fail", "") if words else ("xfail", "convention")
    )
    assert words in result.message


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("True", "must yield what opcheck.faults has"),
        ("Wrong('out', np.ones(5, bool))", "arrays do not fit out"),
        ("AsIf(y=1)", "changes y, which silu does not have"),
        ("Rounded('fp7')", "unknown precision 'fp7'"),
    ],
)
def test_a_broken_fault_excuses_nothing_and_says_why(run, effects, words):
    result = run(effects, SEVEN)
    assert result.status == "fail"
    assert words in result.message


@pytest.mark.parametrize(
    "options", [{"kind": "feature"}, {"versions": {"a": "1"}}, {"versions": "<2"}]
)
def test_a_wrong_kind_or_range_is_refused(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        opcheck.Backend("mine").known_fault("silu", reason="r", seen="1", **options)


def test_torchs_list_excuses_its_own_half_sum_but_no_constant(project):
    project.write(
        "mine.py",
        """
        import opcheck, torch
        from opcheck.backends.torch.faults import known_fault

        for name in ("real", "-1234", "0"):
            backend = opcheck.TorchBackend(name)

            @backend.kernel("embedding")
            def embedding(weight, indices, padding_idx, name=name):
                weight = weight + 0
                if name != "real" and weight.requires_grad and weight.dtype == torch.float16:
                    weight.register_hook(lambda grad: torch.full_like(grad, float(name)))
                return torch.nn.functional.embedding(indices, weight, padding_idx)

            for function, options in known_fault:
                backend.known_fault(**options)(function)
        """,
    )
    narrowing = {"ops": ["embedding"], "keyword": "many_positive", "dtypes": ["float16"]}
    results = project.check("mine.py", checks=["grad"], **narrowing)
    assert {r.backend: r.status for r in results} == {"real": "xfail", "-1234": "fail", "0": "fail"}
