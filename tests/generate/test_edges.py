"""The edge cases that follow from a spec."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from opcheck.generate.edges import edge_cases
from opcheck.generate.values import generate
from opcheck.suite import load_suite

SPEC = """
op: mine
reference: mine.py:mine
dims: {C: 4}
inputs:
  x: {shape: [T, C], lod: [N]}
  h0: {shape: [N, C], optional: true}
  rate: {shape: [C], uniform: [0.5, 2]}
attrs:
  flip: {type: bool, default: false}
  mode: {choices: [a, b, c], default: a}
  shift: {type: float, default: 1, range: [-2, 2]}
outputs:
  out: {like: x}
"""


def edges(project, more=""):
    project.write("specs/mine.yaml", SPEC + more)
    project.write("specs/mine.py", "def mine(x, **rest): return x")
    project.write("cases/mine.yaml", "{op: mine, edges: true}")
    return load_suite([Path("cases")]).cases


def lengths(case):
    return np.diff(case.input_infos["x"].offsets[0])


def test_sizes_lengths_and_attributes_reach_their_edges(project):
    cases = [case for case in edges(project) if not case.is_deep]
    assert {case.sizes["C"] for case in cases} >= {1, 7, 8, 9, 17, 33, 65, 129}
    assert {case.attrs["shift"] for case in cases} >= {-2, 0, 2}
    assert any(not lengths(case).any() for case in cases)
    assert any(128 < lengths(case).max() < 256 for case in cases)


@pytest.mark.parametrize("place", [0, 1, -1])
def test_an_empty_sequence_beside_others_meets_every_switch(project, place):
    cases = [c for c in edges(project) if len(n := lengths(c)) > 1 + (place == 1) and n.any()]
    cases = [c for c in cases if not (n := lengths(c))[len(n) // 2 if place == 1 else place]]
    assert {case.attrs["flip"] for case in cases} == {False, True}
    assert {case.attrs["mode"] for case in cases} == {"a", "b", "c"}
    assert {"h0" in case.input_infos for case in cases} == {False, True}


def test_attributes_meet_in_pairs(project):
    pairs = {(case.attrs["mode"], case.attrs["flip"]) for case in edges(project)}
    assert pairs == set(product("abc", [False, True]))


def test_nan_is_tried_by_default_and_infinity_is_deep_and_a_specs_own_ranges_hold(project):
    cases = edge_cases(edges(project)[0].spec)
    assert any(lengths(case).max() == 32769 for case in cases)
    with_nan = 0
    for case in cases:
        inputs = generate(case, 0, "float64")
        values = inputs["x"].values
        with_nan += np.isnan(values).any() and not case.is_deep
        assert case.is_deep == (
            np.isinf(values).any() or max(*values.shape, case.sizes["N"]) > 4000
        )
        assert inputs["rate"].min() >= 0.5
    assert with_nan >= 3


def test_sizes_move_to_meet_a_constraint(project):
    sizes = {case.sizes["C"] for case in edges(project, "where: [C % 2 == 0]")}
    assert sizes >= {2, 8, 10, 18, 34, 66, 130}
    assert not any(size % 2 for size in sizes)


def test_ids_are_the_same_in_every_process(project, monkeypatch):
    edges(project)
    project.write("none.py", "import opcheck; opcheck.Backend('none')")
    found = []
    for hash_seed in ("1", "2"):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        outcome = project.cli("run", "-b", "none.py", "--dtype", "float64")
        found.append([result["case"] for result in outcome.results()])
    assert found[0] == found[1]
    assert "edge[x.lod=all_empty]" in found[0]
