"""Edge cases for the further dtypes of a tensor, and for what was added to an op."""

import numpy as np
import pytest

from opcheck.generate.values import generate

BEFORE = """
dims: {N: 3, D: 5}
inputs:
  x: {shape: [N, D]}
  weight: {shape: [D], optional: true}
attrs:
  flag: {type: bool, default: false}
outputs: {out: {like: x}}
"""
AFTER = BEFORE.replace(
    "optional: true}\nattrs:\n",
    """optional: true, dtype: [T, float32]}
  extra: {shape: [E], optional: true, added: true}
attrs:
  mode: {choices: [plain, fast], default: plain, added: true}
""",
)
BACKEND = """
import ml_dtypes
import numpy as np
import opcheck

backend = opcheck.Backend("mine")

@backend.kernel("matmul", mixed=True)
def matmul(a, b, out_dtype):
    return (a.astype("f4") @ b.astype("f4")).astype(%s).astype(out_dtype)

@backend.kernel("matmul", form="released")
def released(**given):
    return np.matmul(*given.values()).astype(given["a"].dtype)
"""


def edges(files, spec):
    files.spec(spec)
    files.write("cases/a.yaml", "op: mine\nedges: true\n")
    return {case.name: case for case in files.cases()}


def test_a_spec_that_grows_keeps_its_cases_and_gains_some(files):
    before, after = edges(files, BEFORE), edges(files, AFTER)
    assert before.keys() < after.keys()
    for name in (name for name, case in before.items() if not case.max_dtypes and not case.is_deep):
        old, new = (generate(each[name], 0, "float16") for each in (before, after))
        assert (old.keys(), before[name].dtypes) == (new.keys(), after[name].dtypes)
        assert all(np.array_equal(old[key], new[key], equal_nan=True) for key in old)
    assert {"edge[extra=given]", "edge[mode=fast]"} < after.keys()
    assert after["edge[weight.dtype=float32]"].dtypes == ("float16", "bfloat16")
    mixed = [case for name, case in after.items() if "weight.dtype" in name]
    assert max(np.prod(case.input_infos["x"].shape) for case in mixed) > 20_000


@pytest.mark.parametrize(("through", "status"), [("'f4'", "pass"), ("a.dtype", "fail")])
def test_the_bundled_matmul_has_a_float32_output(project, through, status):
    project.write("mine.py", BACKEND % through)
    selection = {"ops": ["matmul"], "dtypes": ["bfloat16"], "checks": ["output"]}
    results = project.check("mine.py", keyword="edge[out_dtype=float32]", **selection)
    assert {r.form: r.status for r in results} == {"default": status, "released": "unsupported"}


def test_scan_picks_dtypes_and_saves_them(op, project, opcheck):
    op.define(
        "inputs: {x: {shape: [N], dtype: [T, float32]}}\noutputs: {out: {shape: [N]}}",
        "def op(x): return x",
    )
    op.results("def op(x): return (x + (x.dtype == f32)).astype('f2')", options="mixed=True")
    words = ["op", "-b", "mine.py", "--dtype", "float16", "--check", "output", "--save", "found"]
    assert opcheck("scan", *words, "--examples", "12", "-j", "1").status == 1
    (saved,) = (project.folder / "found").iterdir()
    assert "dtype: float32" in saved.read_text()
