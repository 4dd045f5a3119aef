"""What scan draws: valid, varied, repeatable, and within what a case file leaves."""

from itertools import islice

import numpy as np
import pytest

from opcheck.bundle import BUNDLED
from opcheck.cases.scan_ranges import Ranges
from opcheck.errors import UsageError
from opcheck.scan.search import Search
from opcheck.spec.registry import Specs
from opcheck.suite import load_suite

SPECS = Specs()


def drawn(spec, count, ranges=None, seed=0):
    search = Search(spec, ranges or Ranges(), spec.dtypes, seed)
    return [example.case for example in islice(search, count)]


def lengths(case, key="x"):
    return np.diff(case.input_infos[key].offsets[-1]).tolist()


def own_spec(project, body):
    project.write("specs/own.py", "def own(**arguments): return 0")
    project.write("specs/own.yaml", f"op: own\nreference: own.py:own\noutputs: {{out: }}\n{body}")
    return load_suite(wanted=lambda *_: False).specs["own"]


@pytest.mark.parametrize("op", SPECS.ops)
def test_every_bundled_op_has_examples_of_several_sizes(op):
    cases = drawn(SPECS[op], 6)
    assert len(cases) == 6
    assert len({str(case.input_infos or case.attrs) for case in cases}) > 2


def test_thirty_examples_vary_everything():
    cases = drawn(SPECS["lstm"], 30)
    assert len({(case.sizes["D"], *lengths(case)) for case in cases}) >= 28
    assert {case.dtypes[0] for case in cases} == set(SPECS["lstm"].dtypes)
    assert {"c0" in case.given for case in cases} == {False, True}
    assert {case.attrs["is_reverse"] for case in cases} == {False, True}
    assert any(0 in lengths(case) and max(lengths(case)) > 8 for case in cases)
    assert len({str(case.input_infos["x"].source.bounds) for case in cases}) > 3


def test_the_seed_alone_decides(project):
    def outlines(seed):
        return [(case.name, case.sizes) for case in drawn(SPECS["row_conv"], 12, seed=seed)]

    assert outlines(1) == outlines(1) != outlines(2)
    assert not list(project.folder.iterdir())


def test_a_spec_without_ranges_meets_its_conditions(project):
    body = """
inputs:
  x: {shape: [T, D], lod: [G, N]}
  y: {shape: [T, ...], lod: [M]}
attrs: {scale: {type: float}}
where: [D % 64 == 0]
"""
    cases = drawn(own_spec(project, body), 20)
    assert len(cases) == 20
    assert len({case.sizes["D"] for case in cases}) > 4
    assert all(sum(lengths(case)) == sum(lengths(case, "y")) for case in cases)
    assert len({case.input_infos["x"].offsets[0] for case in cases}) > 8


def test_a_range_on_the_rows_holds(project):
    body = "dims: {T: {range: [50, 60]}}\ninputs: {x: {shape: [T], lod: [N]}}"
    cases = drawn(own_spec(project, body), 12)
    assert len(cases) == 12
    assert all(50 <= sum(lengths(case)) <= 60 for case in cases)


@pytest.mark.parametrize("op", ["stacked_lstm", "stacked_gru"])
def test_the_shipped_example_narrows_the_ranges(op):
    (ranges,) = load_suite([BUNDLED / "examples/scan"]).ranges[op].values()
    cases = drawn(SPECS[op], 30, ranges)
    assert {(case.attrs["num_layers"], case.sizes["D"]) for case in cases} == {(2, 32)}
    assert {case.sizes[name] for case in cases for name in "BTI"} == set(range(4, 11))
    assert len({(case.attrs["bidirectional"], case.attrs["time_major"]) for case in cases}) == 4


def test_every_key_of_the_frozen_sample_narrows():
    (ranges,) = load_suite([BUNDLED / "tests/frozen/format1/scan.yaml"]).ranges["lstm"].values()
    assert (ranges.dtypes, ranges.elements) == (["float32"], 5000)
    cases = drawn(SPECS["lstm"], 12, ranges)
    assert {n for case in cases for n in lengths(case)} == {2, 4}
    assert {len(lengths(case)) for case in cases} == {1, 3}
    assert {tuple(case.given) for case in cases} == {("x", "weight", "bias", "c0")}
    assert {str(case.input_infos["x"].source.uniform) for case in cases} == {"[3, 4]"}
    assert {(case.sizes["D"], case.attrs["is_reverse"]) for case in cases} == {(2, True), (3, True)}
    assert {case.rule("float32").output.atol for case in cases} == {1e-4}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dims: {D: [4, 10]}", "write {range: [4, 10]} or {choices: [4, 10]}"),
        ("dims: {DD: 4}", "did you mean 'D'?"),
        ("dims: {D: {range: [9, 2]}}", "runs backwards"),
        ("dims: {D: {range: [0.5, 2]}}", "a size is a whole number"),
        ("attrs: {gate_activation: than}", "did you mean 'tanh'?"),
        ("attrs: {is_reverse: {range: [0, 1]}}", "only numbers have a `range`"),
        ("lengths: [0, 4]", "a bare list is ambiguous"),
        ("absent: [x]", "unknown optional input 'x'"),
        ("inputs: {x: {variant: 1}}", "choose from 0 to 0"),
    ],
)
def test_a_mistake_under_scan_has_its_line_and_mend(project, line, message):
    project.write("cases/narrow.yaml", f"op: lstm\nscan:\n  {line}\n")
    with pytest.raises(UsageError) as usage_error:
        load_suite()
    assert str(usage_error.value).startswith("cases/narrow.yaml:3: scan.")
    assert message in str(usage_error.value)
