import numpy as np
import pytest

import opcheck

CASES = """
op: row_conv
cases:
  - {name: plain, dtypes: [float64, float32]}
  - {name: tanh, attrs: {activation: tanh}, dtypes: [float32]}
"""
KERNEL = """
import numpy as np
import opcheck

backend = opcheck.Backend("mine", dtypes=["fp32"])

def conv(x, weight):
    padded = np.pad(x, [(0, 0), (0, len(weight)), (0, 0)])
    return sum(padded[:, k : k + x.shape[1]] * tap for k, tap in enumerate(weight))
"""


def statuses(project, source):
    project.write("cases/c.yaml", CASES)
    project.write("mine.py", KERNEL + source)
    results = project.check("mine.py", checks=["output"])
    return {(r.case, r.form, r.dtype): r.status for r in results}


def test_what_a_kernel_does_not_take_is_unsupported(project):
    assert statuses(project, "backend.kernel('row_conv')(conv)") == {
        ("plain", "default", "float32"): "pass",
        ("plain", "default", "float64"): "unsupported",
        ("tanh", "default", "float32"): "unsupported",
    }


def test_every_form_faces_the_reference(project):
    found = statuses(
        project,
        "backend.kernel('row_conv', form='dict', dtypes=[np.float64])"
        "(lambda x, weight: {'out': conv(x, weight)})\n"
        "backend.kernel('row_conv', form='all')(lambda **k: (conv(k['x'], k['weight']),))",
    )
    assert found["plain", "dict", "float64"] == found["plain", "all", "float32"] == "pass"
    assert found["tanh", "all", "float32"] == "fail"


@pytest.mark.parametrize(
    ("narrowing", "applies", "status"),
    [
        ("", "activation == 'tanh'", "xfail"),
        ("", "activation == 'relu'", "fail"),
        (", dtypes=['float16']", "True", "fail"),
        (", checks=['grad']", "True", "fail"),
        (", statuses=['crash']", "True", "fail"),
    ],
)
def test_a_known_fault_excuses_only_what_it_names(project, narrowing, applies, status):
    found = statuses(
        project,
        "backend.kernel('row_conv')(lambda x, weight, activation: conv(x, weight))\n"
        f"backend.known_fault('row_conv', reason='no tanh', seen='1.0'{narrowing})"
        f"(lambda activation: {applies})",
    )
    assert found["tanh", "default", "float32"] == status
    assert found["plain", "default", "float32"] == "pass"


@pytest.mark.parametrize(("offset", "status"), [(0, "xfail"), (1, "fail")])
def test_a_known_fault_in_the_shape_of_one_output_hides_no_other(project, offset, status):
    project.write(
        "cases/c.yaml",
        """
        op: sequence_pad
        cases: [{name: c, dtypes: [float32], inputs: {x: {lod: {lengths: [[3]]}}}}]
        """,
    )
    project.write(
        "mine.py",
        f"""
        import numpy as np, opcheck

        backend = opcheck.Backend("mine")
        backend.kernel("sequence_pad")(lambda x: (x.values[None] + {offset}, np.array([[3]])))
        backend.known_fault("sequence_pad", reason="r", seen="1", message="shape")(lambda: True)
        """,
    )
    (result,) = project.check("mine.py", checks=["output"])
    assert result.status == status
    assert result.message.startswith("out[" if offset else "length has shape")


@pytest.mark.parametrize(("applies", "status"), [("x[0] == 3", "xfail"), ("x[0] == 5", "fail")])
def test_a_known_fault_of_the_output_sees_the_values_that_repeat_makes(project, applies, status):
    project.write("cases/c.yaml", "{op: silu, cases: [{name: c, inputs: {x: {data: [4]}}}]}")
    project.write(
        "mine.py",
        f"""
        import numpy as np, opcheck

        backend = opcheck.Backend("mine")
        backend.kernel("silu")(lambda x: x / (1 + np.exp(-x)) * (x != 3))
        backend.known_fault("silu", reason="r", seen="1", checks=["output"])(lambda x: {applies})
        """,
    )
    results = project.check("mine.py", checks=["output", "repeat"], dtypes=["float64"])
    assert [result.status for result in results] == ["pass", status]


def test_mistakes_in_registration_are_refused():
    backend = opcheck.Backend("mine")
    backend.kernel("softmax")(np.exp)
    with pytest.raises(ValueError, match="already"):
        backend.kernel("softmax")(np.exp)
    with pytest.raises(TypeError, match="name the op"):
        backend.kernel(np.exp)
    with pytest.raises(ValueError, match="unknown dtype"):
        opcheck.Backend("mine", dtypes=["float33"])
    backend.vjp("softmax", form="other")(np.exp)
    with pytest.raises(ValueError, match="has no kernel"):
        backend.describe()


def test_after_a_fault_that_corrupts_memory_the_worker_is_replaced(project):
    project.write("cases/c.yaml", "{op: silu, cases: [{name: a, dims: {...: [3]}}, {name: b}]}")
    project.write(
        "mine.py",
        """
        import numpy as np, opcheck

        backend, damage = opcheck.Backend("mine"), []
        backend.known_fault("silu", reason="r", seen="1", corrupts=True)(lambda x: x.size == 3)

        @backend.kernel("silu")
        def silu(x):
            damage.extend([1] * (x.size == 3))
            return x / (1 + np.exp(-x)) + len(damage)
        """,
    )
    outcome = project.cli("run", "-b", "mine.py", "-j", "1", "--dtype", "float64")
    assert [result["status"] for result in outcome.results(case="a")] == ["xfail"]
    assert outcome.results(case="b", check="output", status="pass")
