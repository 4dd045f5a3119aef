"""A Python scalar in the place of an input."""

import pytest

from opcheck.errors import UsageError

SPEC = """
inputs:
  x: {shape: [N]}
  y: {shape: [N]}
attrs:
  y_scalar: {type: number, default: null, replaces: y, added: true}
outputs:
  out: {shape: [N], dtype: bool}
dtypes: [float32, float16]
"""
REFERENCE = """
def op(x, y, y_scalar, input_dtypes):
    return x == (np.array(y_scalar, input_dtypes["x"]) if y is None else y)
"""


@pytest.mark.parametrize("number", [2, 2.0, True, 2**53 + 1])
def test_a_number_keeps_its_type_and_replaces_the_tensor(files, number):
    files.spec(SPEC)
    files.write("cases/a.yaml", f"op: mine\ncases: [{{name: a, attrs: {{y_scalar: {number}}}}}]")
    (case,) = files.cases()
    assert (case.constants["y"], repr(case.constants["y_scalar"])) == (None, repr(number))


@pytest.mark.parametrize(
    ("spec", "keys", "message"),
    [
        (SPEC, "inputs: {y: {}}", "y_scalar takes its place"),
        (SPEC, "grad: y", "y_scalar takes the place of y"),
        (SPEC.replace("replaces: y", "replaces: z"), "", "unknown input 'z'"),
        (SPEC.replace("default: null", "default: 1"), "", "write `default: null`"),
    ],
)
def test_a_mistake_is_named(files, spec, keys, message):
    files.spec(spec)
    files.write("cases/a.yaml", f"op: mine\ncases: [{{name: a, attrs: {{y_scalar: 2}}, {keys}}}]")
    with pytest.raises(UsageError, match=message):
        files.cases()


def test_only_a_kernel_that_names_the_scalar_gets_it(op):
    op.define(SPEC, REFERENCE, "attrs: {y_scalar: 0.1}, inputs: {x: {data: [0.1, 0.2]}}")
    (result,) = op.results("def op(x, y, **others): return x == y")
    assert result.status == "unsupported"
    assert not op.wrong("def op(x, y_scalar): return x == y_scalar", "float16")


def test_the_reference_is_told_each_dtype_under_test(op):
    op.define(SPEC, REFERENCE, "attrs: {y_scalar: 0.1}, inputs: {x: {data: [0.1, 0.2]}}")
    kernel = "def op(x, y_scalar): return x.astype(f32) == f32(y_scalar)"
    assert not op.wrong(kernel, "float32")
    assert "output" in op.wrong(kernel, "float16")
