"""An installed opcheck, started in a clone, meets copies of its own specs and cases."""

import shutil
from pathlib import Path

import pytest

from opcheck.bundle import BUNDLED
from opcheck.errors import UsageError
from opcheck.suite import load_suite


@pytest.fixture
def clone(project):
    for kind in ("specs", "cases"):
        shutil.copytree(BUNDLED / kind, kind, dirs_exist_ok=True)
    return project


def cases_of(op, paths=()):
    suite = load_suite(paths, wanted=lambda each, _: each == op, wants_edges=lambda *_: False)
    return {case.name: case.file for case in suite.cases}


def test_a_fresh_clone_runs_the_bundled_suite(clone):
    assert set(cases_of("clamp").values()) == {""}


def test_a_case_that_is_added_to_a_clone_runs(clone):
    before = cases_of("clamp")
    clone.write("cases/mine.yaml", "{op: clamp, cases: [{name: mine, attrs: {min_scalar: 0}}]}")
    assert cases_of("clamp").keys() >= {*before, "mine"}


def test_the_folder_of_a_clone_can_be_named(clone):
    assert cases_of("clamp", [Path("cases")])["equal_bounds"] == "cases/clamp.yaml"


def test_another_file_without_an_op_is_still_a_mistake(clone):
    clone.write("cases/shared/mine.yaml", "cases: [{name: mine}]")
    with pytest.raises(UsageError, match="`op` is missing"):
        cases_of("clamp")
