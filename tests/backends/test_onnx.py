import re
import subprocess
import sys

import numpy as np
import pytest

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")

from opcheck import Unsupported  # noqa: E402
from opcheck.backends.onnx import faults  # noqa: E402
from opcheck.backends.onnx.runtime import backend  # noqa: E402
from opcheck.backends.onnx.session import require_node  # noqa: E402

OPSETS = {"opset7", "opset9", "opset15"}
STACKED = ("--op", "stacked_lstm", "--op", "stacked_gru")


def passing(outcome, field, **fields):
    return {result[field] for result in outcome.results(status="pass", check="output", **fields)}


def test_every_op_passes_its_plainest_case(project):
    ops = sorted({op for op, _ in backend.kernels})
    required = {"sequence_conv": "{context_length: 3}", "clamp": "{min_scalar: 0}"}
    for op in ops:
        attrs = required.get(op, "{}")
        project.write(f"cases/{op}.yaml", f"{{op: {op}, cases: [{{name: a, attrs: {attrs}}}]}}")
    outcome = project.cli("run", "-b", "onnxruntime", "-j", 1, "--check", "output")
    assert outcome.status == 0, outcome.text
    assert passing(outcome, "op") == set(ops)
    assert passing(outcome, "dtype", op="embedding") == {
        "float64",
        "float32",
        "float16",
        "bfloat16",
    }


def test_stacks_pass_at_each_opset(project):
    outcome = project.cli("run", "-b", "onnxruntime", "-j", 1, *STACKED, "-k", "/two_layers")
    assert outcome.status == 0, outcome.text
    for op in STACKED[1::2]:
        assert passing(outcome, "form", op=op) == OPSETS


def test_exports_pass_at_each_opset_with_unsorted_lengths_and_without_a_state(project):
    for op, states in (("stacked_lstm", "h0: {}, c0: {}"), ("stacked_gru", "h0: {}")):
        text = f"""
            op: {op}
            cases:
              - name: lengths
                dims: {{T: 5}}
                inputs: {{{states}, sequence_length: {{data: [2, 4, 1]}}}}
                attrs: {{num_layers: 2, bidirectional: true}}
              - {{name: plain, attrs: {{time_major: true}}}}
        """
        project.write(f"cases/{op}.yaml", text)
    outcome = project.cli("run", "-b", "torch-onnx", "-j", 1, "--dtype", "float32")
    assert outcome.status == 0, outcome.text
    assert len(outcome.results(status="pass", check="output")) == 2 * 2 * len(OPSETS)


def test_a_bundled_case_meets_the_fault_in_logsumexp(project):
    outcome = project.cli("run", "-b", "onnxruntime", "-j", 1, "--deep", "-k", "logsumexp/masked")
    assert outcome.status == 0, outcome.text
    if onnxruntime.__version__ not in faults.SEEN:
        pytest.skip("the fault was seen on another release")
    met = outcome.results(status="xfail", dtype="float32", check="output")
    assert {result["form"] for result in met} == {"opset7", "opset11", "opset18"}
    assert all("starts with -inf" in result["known"] for result in met)


def test_float64_takes_only_an_eps_that_onnx_can_store():
    rms_norm = backend.kernels["rms_norm", "opset23"].function
    x = np.array([0.5, -0.5])
    assert rms_norm(x, None, 0.75).tolist() == [0.5, -0.5]
    with pytest.raises(Unsupported, match="float32"):
        rms_norm(x, None, 0.1)


@pytest.mark.parametrize(
    ("op_type", "opset", "complaint"),
    [("Relu", 15, "declares [9]"), ("LSTM", 9, "holds no LSTM node")],
)
def test_an_export_must_hold_the_node_at_the_opset(op_type, opset, complaint):
    text = '<opset_import: ["": 9]> g(float[1] x) => (float[1] y) {y = Relu(x)}'
    model_bytes = onnx.parser.parse_model(text).SerializeToString()
    require_node(model_bytes, "Relu", 9)
    with pytest.raises(RuntimeError, match=re.escape(complaint)):
        require_node(model_bytes, op_type, opset)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_onnxruntime_imports_no_torch():
    done = python("import sys, opcheck.backends.onnx.runtime; print('torch' in sys.modules)")
    assert done.stdout == "False\n", done.stderr


def test_a_missing_runtime_names_the_extra():
    done = python(
        "import sys; sys.modules['onnxruntime'] = None; import opcheck.backends.onnx.runtime"
    )
    assert "Unavailable: onnxruntime is not installed" in done.stderr
    assert "pip install '.[onnx]'" in done.stderr
