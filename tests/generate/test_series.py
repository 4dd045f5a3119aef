"""The cases that reach fast paths follow from a user's spec alone."""

from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from opcheck.generate.values import generate
from opcheck.suite import load_suite

SPEC = """
op: mine
reference: mine.py:mine
dims: {{{dims}}}
inputs:
  a: {{shape: [M, K], maskable: {maskable}}}
  b: {{shape: [K, N]}}
  bias: {{shape: [N], optional: true}}
attrs:
  negate: {{type: bool, default: false}}
outputs:
  out: {{shape: [M, N]}}
"""
REFERENCE = """
def mine(a, b, bias, negate):
    return (a @ b + (0 if bias is None else bias)) * (1 - 2 * negate)
"""
BACKEND = """
import numpy as np
import opcheck

backend = opcheck.Backend("mine", {options})

@backend.kernel("mine")
def mine(a, b, bias, negate):
    out = a.astype("f8") @ b.astype("f8") + (0 if bias is None else bias.astype("f8"))
    {line}
    return (-out if negate else out).astype(a.dtype)
"""


def cases(project, kind="", dims="", more="", maskable="false", written=""):
    project.write("specs/mine.yaml", SPEC.format(dims=dims, maskable=maskable) + more)
    project.write("specs/mine.py", REFERENCE)
    project.write("cases/mine.yaml", f"{{op: mine, edges: true, cases: [{written}]}}")
    return [case for case in load_suite([Path("cases")]).cases if f"[{kind}" in case.name]


def run(project, keyword, line="", options="", **selection):
    cases(project)
    project.write("mine.py", BACKEND.format(line=line, options=options))
    return project.check("mine.py", keyword=keyword, **selection)


def test_each_size_on_each_tile_meets_a_tail_in_each_other(project):
    sizes = [case.sizes for case in cases(project, "tile,")]
    for whole, tail in permutations("MKN", 2):
        assert {s[whole] for s in sizes if s[tail] % 2 and s[tail] > 8} >= {16, 32, 64, 128}


@pytest.mark.parametrize("name", "MKN")
def test_each_axis_is_long_beside_tiny_and_tile_sized_ones(project, name):
    found = cases(project, "long,")
    long = [case for case in found if case.sizes[name] > 2**15]
    assert any(case.sizes[name] > 2**16 and not case.is_deep for case in found)
    others = [{size for key, size in case.sizes.items() if key != name} for case in long]
    assert {16} in others
    assert any(max(each) <= 2 for each in others)
    assert any(case.grad for case in long)
    assert any(generate(case, 0, "float64")["a"].min() >= 1 for case in long)


def test_model_sizes_meet_each_option_and_mask(project):
    found = cases(project, "model,", dims="K: {model: [80, 5120]}", maskable="true")
    assert {case.sizes["K"] for case in found} >= {80, 5120}
    assert max(case.sizes["N"] for case in found) > 100_000
    large = [case for case in found if case.sizes["K"] >= 80]
    assert {case.attrs["negate"] for case in large} == {False, True}
    assert {"bias" in case.given for case in large} == {False, True}
    hidden = [np.isneginf(generate(case, 0, "float32")["a"]) for case in large]
    assert {each.any() for each in hidden} == {False, True}
    assert not any(each.all(axis).any() for each in hidden for axis in (0, 1))


def test_the_spec_steers_them(project):
    more = "where: [K % 32 == 0]\nexplore_where: [N <= 500]"
    found = cases(project, dims="M: {edges: [2]}, K: 32", more=more)
    assert max(case.sizes["M"] for case in found) < 8
    assert 100 < max(case.sizes["N"] for case in found) <= 500
    assert max(case.sizes["K"] for case in found if not case.is_deep) > 2**16


def test_invalid_calls_vary_every_axis_where_the_user_tests_refusals(project):
    assert not cases(project, "mismatch,")
    found = cases(project, "mismatch,", written="{name: bad, raises: true}")
    shapes = {tuple(case.input_infos[key].shape for key in ("b", "bias")) for case in found}
    assert shapes == {((3, 4), (4,)), ((4, 3), (4,)), ((4, 4), (3,))}
    assert all(case.raises for case in found)


@pytest.mark.parametrize(
    ("options", "selection", "dtypes"),
    [
        ("", {}, {"float32"}),
        ("dtypes=['bfloat16']", {}, {"bfloat16"}),
        ("", {"dtypes": ["float64"]}, {"float64"}),
        ("", {"deep": True}, {"float64", "float32", "float16", "bfloat16"}),
    ],
)
def test_a_slow_case_runs_in_one_dtype_that_the_kernel_has(project, options, selection, dtypes):
    results = run(
        project, "[long,K=70001,M=2,N=2,bias", "", options, checks=["output"], **selection
    )
    assert {r.dtype for r in results if r.status == "pass"} == dtypes


def test_an_offset_of_32_bits_wraps_under_deep(project):
    wraps = "out *= (len(a) - 1) * a.strides[0] // a.itemsize < 2**31"
    results = run(project, "[far,a.", wraps, "strided=True", deep=True, checks=["output"])
    assert {r.case: r.status for r in results} == {
        "edge[far,a.axis=0]": "fail",
        "edge[far,a.axis=1]": "pass",
    }


def test_a_quadratic_reference_is_not_given_a_long_axis(project):
    cases(project)
    project.write("specs/mine.py", REFERENCE.replace("return", "(a @ a.T).sum(); return"))
    project.write("mine.py", BACKEND.format(line="", options=""))
    results = project.check("mine.py", keyword="[long,K=2,M=70001,N=2,bias", checks=["output"])
    assert [(r.status, "explore_where" in r.message) for r in results] == [("inconclusive", True)]
