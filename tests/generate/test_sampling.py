"""`edges: sampled`."""

from collections import Counter

import pytest

from opcheck.tensors.dtypes import DTYPES, FLOATS


def load(files, edges):
    files.write("cases/silu.yaml", f"op: silu\nedges: {edges}")
    return files.cases()


def test_no_case_is_lost_and_every_kind_and_dtype_keeps_a_turn(files):
    whole, sampled = load(files, "true"), load(files, "sampled")
    assert [(c.id, set(c.dtypes)) for c in sampled] == [(c.id, set(c.dtypes)) for c in whole]
    default = [case for case in sampled if not case.is_deep]
    assert len(default) < sum(not case.is_deep for case in whole)
    kinds = {(case.name.partition(",")[0], bool(case.grad)) for case in default}
    assert kinds >= {("edge[long", True), ("edge[long", False), ("edge[model", True)}
    turns = Counter(d for case in default if not case.skipped_checks for d in case.dtypes[:2])
    assert min(turns[dtype] for dtype in FLOATS) >= 2
    assert all(len(case.dtypes_among(FLOATS)) <= 2 for case in default)


@pytest.mark.parametrize("op", ["addcdiv", "div_", "masked_fill_", "mean", "remainder"])
def test_a_dtype_that_few_cases_allow_keeps_a_turn(files, op):
    files.write("cases/a.yaml", f"op: {op}\nedges: sampled")
    default = [case for case in files.cases() if not case.is_deep]
    met = {dtype for case in default for dtype in case.dtypes_among(DTYPES)}
    assert met == set(default[0].spec.dtypes)
