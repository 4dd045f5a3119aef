"""`strides` and `offset` on a case's tensors."""

from pathlib import Path

import numpy as np
import pytest

from opcheck.errors import UsageError
from opcheck.generate.values import generate
from opcheck.suite import load_suite

BACKEND = """
import numpy as np
import opcheck

backend = opcheck.Backend("mine", strided={strided})

@backend.kernel("matmul")
def matmul(a, b):
    start = 0 if a.base is None else (a.ctypes.data - a.base.ctypes.data) // 4
    with open("seen", "a") as seen:
        print([step // 4 for step in a.strides], start, file=seen)
    return {result}
"""


def write(project, keys):
    project.write("cases/a.yaml", f"{{op: matmul, cases: [{{name: a, inputs: {{a: {keys}}}}}]}}")


def run(project, keys, strided=True, result="np.array(a) @ np.array(b)"):
    write(project, keys)
    project.write("mine.py", BACKEND.format(strided=strided, result=result))
    results = project.check("mine.py", dtypes=["float32"])
    failed = {r.check for r in results if r.status not in ("pass", "unsupported")}
    return failed, set(Path("seen").read_text().splitlines())


@pytest.mark.parametrize(
    ("keys", "strided", "seen"),
    [
        ("strides: [1, 7], offset: 3", True, "[1, 7] 3"),
        ("offset: 1", True, "[5, 1] 1"),
        ("strides: [1, 7], offset: 3", False, "[5, 1] 0"),
    ],
)
def test_a_strided_backend_gets_the_layout_in_every_check(project, keys, strided, seen):
    assert run(project, f"{{shape: [3, 5], {keys}}}", strided) == (set(), {seen})


def test_a_kernel_that_ignores_strides_fails(project):
    wrong = "np.lib.stride_tricks.as_strided(a, a.shape, [20, 4]) @ b"
    assert "output" in run(project, "{shape: [3, 5], strides: [8, 1]}", result=wrong)[0]


@pytest.mark.parametrize("strides", [[0, 1], [1, 0], [2, 1], [0, 0]])
def test_elements_that_share_memory_raise_no_alarm(project, strides):
    failed, seen = run(project, f"{{shape: [3, 5], strides: {strides}}}")
    assert not failed
    assert f"{strides} 0" in seen


def test_set_reaches_all_elements_in_one_place_and_parts_of_axes(project):
    write(project, "{shape: [3, 5], strides: [0, 1], data: 1, set: [{at: [2, [1, 3]], value: 7}]}")
    (case,) = load_suite([Path("cases")]).cases
    assert np.array_equal(generate(case, 0, "float32")["a"], [[1, 7, 7, 1, 1]] * 3)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("{strides: [1]}", r"1 stride\(s\), but the shape is \[3, 5\]"),
        ("{strides: [-5, 1]}", "greater than or equal to 0"),
        ("{stride: [5, 1]}", "did you mean 'strides'"),
        ("{offset: 99999999999}", "over the limit"),
        ("{offset: 1, raw: true}", "remove `raw`"),
        ("{data: [[1], [2]], strides: [0, 1]}", "different values in one place"),
    ],
)
def test_mistakes(project, keys, words):
    write(project, keys)
    with pytest.raises(UsageError, match=words):
        load_suite([Path("cases")])
