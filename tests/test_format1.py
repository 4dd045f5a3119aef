"""The frozen spec and case file of format 1 keep their meaning."""

from pathlib import Path

import pytest

from opcheck.checks.reference import check
from opcheck.generate.values import generate
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference
from opcheck.spec.tolerance import Written
from opcheck.suite import load_suite

FROZEN = Path(__file__).parent / "frozen/format1"


@pytest.fixture(scope="module")
def cases():
    suite = load_suite([FROZEN / "cases.yaml"], [FROZEN / "spec.yaml"])
    assert suite.ranges["sample"][str(FROZEN / "cases.yaml")].elements == 1000
    return {case.name: case for case in suite.cases}


def test_the_generated_case(cases):
    case = cases["generated[K=1,mode=max]"]
    assert {key: info.shape for key, info in case.input_infos.items()} == {
        "x": (3, 3),
        "gate": (3, 3),
        "scales[0]": (1,),
        "ids": (6,),
        "table": (6, 1, 2),
        "shift": (),
        "mix": (2,),
    }
    assert case.input_infos["gate"].offsets[-1] == (0, 1, 2, 3)
    assert (case.grad, case.grad_outputs, case.dtypes) == (("x", "scales"), ("out",), ("float32",))
    assert case.rule("float32").output == Written(1e-4, 0)
    assert case.is_deep


def test_a_seed_still_gives_the_same_values(cases):
    inputs = generate(cases["generated[K=1,mode=max]"], 0, "float64")
    assert inputs["ids"].values.tolist() == [0, 2, 1, 2, 1, 1]
    assert inputs["x"].values[0].tolist() == pytest.approx([0.03715983, 0.05162369, -2.21795682])
    assert inputs["scales[0]"].tolist() == pytest.approx([1.39342772])


def test_the_answer_holds(cases):
    case = cases["answered"]
    assert check(Oracle(Reference(case), "float64", 0), case.answer).status == "pass"


def test_the_invalid_call_and_the_edges(cases):
    invalid = cases["invalid"]
    assert invalid.raises == ("TypeError", "ValueError")
    assert (invalid.input_infos["x"].raw, invalid.input_infos["x"].offsets) == (True, ())
    assert any(case.is_edge for case in cases.values())


def test_a_dtype_on_a_norms_weight_still_chooses_that_of_the_case(files):
    case = files.case("layer_norm", "inputs: {weight: {dtype: float32}, bias: {}}")
    assert (case.dtypes, case.input_infos["weight"].dtype) == (("float32",), None)
    mixed = files.case("layer_norm", "dtypes: [bfloat16], inputs: {weight: {dtype: float32}}")
    assert (mixed.dtypes, mixed.input_infos["weight"].dtype) == (("bfloat16",), "float32")
