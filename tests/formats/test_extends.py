"""Specs and case files that start from others."""

from pathlib import Path

import pytest

PART = """
dims: {N: {default: 3, range: [1, 9]}}
inputs: {x: {shape: [N], uniform: [1, 2]}}
outputs: {out: {like: x}}
where: N > 1
"""


def test_mappings_merge_and_conditions_add_up(files):
    files.write("specs/part.yaml", PART)
    files.spec("extends: part.yaml\ndims: {N: {default: 4}}\nwhere: [N < 8]")
    case = files.case("mine")
    assert (case.sizes["N"], tuple(case.spec.dims["N"].range)) == (4, (1, 9))
    assert "N > 1" in files.diagnostic("mine", "dims: {N: 1}")
    assert "N < 8" in files.diagnostic("mine", "dims: {N: 8}")


def test_cases_add_up_and_one_of_the_same_name_is_replaced(files):
    files.write("cases/parts/a.yaml", "cases: [{name: one}, {name: two, dims: {...: [2]}}]")
    files.write("cases/parts/b.yaml", "extends: a.yaml\ncases: [{name: three}]")
    own = "cases: [{name: two, dims: {...: [7]}}]"
    files.write("cases/silu.yaml", f"op: silu\nextends: parts/b.yaml\n{own}")
    files.write("cases/gelu.yaml", "op: gelu\nextends: [parts/a.yaml]")
    cases = {case.id: case for case in files.cases()}
    assert [*cases] == ["gelu/one", "gelu/two", "silu/one", "silu/three", "silu/two"]
    assert [cases[f"{op}/two"].input_infos["x"].shape for op in ("gelu", "silu")] == [(2,), (7,)]
    assert (cases["silu/one"].file, cases["silu/one"].line) == ("cases/silu.yaml", 2)


def test_a_bundled_op_is_extended_by_name(files):
    files.spec("extends: silu")
    files.write("cases/mine.yaml", "op: mine\nextends: silu\nedges: false")
    assert "mine/bend" in [case.id for case in files.cases()]


def test_a_mistake_is_shown_in_the_file_that_holds_it(files):
    files.write("specs/part.yaml", PART.replace("[N]", "[N, -2]"))
    files.spec("extends: part.yaml\ninputs: {x: {finite: true}}")
    (text,) = files.diagnostics()
    assert text.startswith("specs/part.yaml:2:")
    assert "inherited by specs/mine.yaml" in text


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("gone.yaml", "there is no file cases/gone.yaml"),
        ("a.yaml", "leads back here"),
        ("sillu", "did you mean 'silu'"),
        ("../specs/silu", "unknown name"),
        ("", "expected a name"),
        ("{a: b}", "expected a name"),
    ],
)
def test_what_cannot_be_extended(files, written, words):
    files.write("cases/a.yaml", f"op: silu\nextends: {written}\ncases: [{{name: a}}]")
    (text,) = files.diagnostics()
    assert text.startswith("cases/a.yaml:2:")
    assert words in text


def test_a_part_that_nothing_extends_is_a_mistake(files):
    files.write("cases/a.yaml", "cases: [{name: a}]")
    assert "op" in files.diagnostics(paths=[Path("cases")])[0]
