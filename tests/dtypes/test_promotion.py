"""Type promotion: the rules, and the dtypes in which a case then runs."""

from itertools import product

import pytest
import torch

from opcheck.errors import UsageError
from opcheck.tensors.dtypes import DEFAULT_DTYPES
from opcheck.tensors.promotion import ZeroDim, kind, result_type

TENSORS = [
    (make(name), torch.ones(shape, dtype=getattr(torch, name)))
    for name in DEFAULT_DTYPES
    for make, shape in ((str, (1,)), (ZeroDim, ()))
]
OPERANDS = [*TENSORS, *((number, number) for number in (True, 2, 2.0))]
SPEC = """
inputs:
  x: {shape: [N]}
  y: {shape: [...], dtype: [T, float32, int8]}
attrs:
  alpha: {type: number, default: 1}
outputs:
  out: {shape: [N], dtype: "result_type(x, y, alpha)"}
dtypes: [float32, float16, int32, bool]
dtypes_where: ["kind(alpha) != 'float' or kind(x, y) == 'float'"]
"""


def named(dtype):
    return str(dtype).removeprefix("torch.")


def test_every_pair_is_promoted_as_torch_does_it():
    for (a, first), (b, second) in product(OPERANDS, repeat=2):
        assert result_type(a, b) == named(torch.result_type(first, second)), (a, b)


def test_three_tensors_are_promoted_as_torch_does_it():
    for (a, x), (b, y), (c, z) in product(TENSORS[:-2], repeat=3):
        assert result_type(a, b, c) == named(torch.addcmul(x, y, z).dtype), (a, b, c)


def test_absent_operands_are_left_out():
    assert (result_type(None, "int8", None), result_type(None)) == ("int8", None)
    assert [kind("bool", None), kind(True, 2), kind("int8", 2.0)] == ["bool", "int", "float"]


def test_storage_dtypes_have_no_common_one():
    with pytest.raises(ValueError, match="float8_e5m2 and float16 have no common dtype"):
        result_type("float8_e5m2", "float16")


def case_of(files, keys, spec=SPEC):
    files.spec(spec)
    files.write("cases/a.yaml", f"op: mine\ncases:\n  - {{name: one, {keys}}}\n")
    return files.cases()[0]


@pytest.mark.parametrize(
    ("keys", "outputs"),
    [
        ("", ["float32", "float16", "int32", "int64"]),
        ("inputs: {y: {dtype: float32, shape: [1]}}", ["float32"] * 4),
        ("inputs: {y: {dtype: float32, shape: []}}", ["float32", "float16", "float32", "float32"]),
        ("attrs: {alpha: 1.0}", ["float32", "float16"]),
    ],
)
def test_the_output_follows_the_operands(files, keys, outputs):
    case = case_of(files, keys)
    assert [case.output_dtype("out", dtype) for dtype in case.dtypes] == outputs


def test_a_promoted_result_makes_a_case_mixed(files):
    case = case_of(files, "")
    assert [dtype for dtype in case.dtypes if case.is_mixed(dtype)] == ["bool"]


def test_a_dtype_that_a_case_names_is_never_dropped(files):
    with pytest.raises(UsageError, match="which fails in int32"):
        case_of(files, "attrs: {alpha: 0.5}, dtypes: [float32, int32]")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("kind(alpha)", "kind(alpah)", "did you mean 'alpha'"),
        ("[T, float32, int8]", '"result_type(x, 1.0)"', "only an output"),
    ],
)
def test_a_mistake_in_the_spec_is_named(files, old, new, message):
    with pytest.raises(UsageError, match=message):
        case_of(files, "", SPEC.replace(old, new))
