import subprocess
import sys

import pytest

from opcheck.errors import UsageError

SPEC = """
op: twice
reference: twice.py:twice
inputs:
  x: {shape: [A, B]}
attrs:
  mode: {choices: [usual, rare], default: usual}
outputs:
  out: {shape: [A, B]}
"""


def write_op(project, body, spec=SPEC):
    project.write("specs/twice.yaml", spec)
    project.write("specs/twice.py", f"import ctypes, os\n\ndef twice(x, mode):\n    {body}\n")


def test_specs_alone_are_tried_on_their_defaults_without_torch(project):
    write_op(project, "return 2 * x", SPEC.replace(", default: usual", ""))
    command = [sys.executable, "-X", "importtime", "-m", "opcheck", "validate"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout[:43]) == (0, "valid: 1 spec, 0 cases; 1 reference call ga")
    assert " numpy\n" in done.stderr
    assert " torch\n" not in done.stderr


@pytest.mark.parametrize(
    ("body", "start", "more"),
    [
        ("return x.T", "8: out from the reference twice.py:twice has shape [4, 3]", "x [3, 4]"),
        ("return x / mode", "2: the reference twice.py:twice raised", "at specs/twice.py:4"),
        ("while True: pass", "2: the reference twice.py:twice ran over 1 s", "twice/defaults"),
        ("ctypes.string_at(0)", "2: while the reference twice.py:twice ran", "SIGSEGV"),
    ],
)
def test_a_broken_reference_is_a_mistake_in_the_spec(project, opcheck, body, start, more):
    write_op(project, body)
    shown = opcheck("validate", "--timeout", "1")
    assert shown.status == 2
    assert shown.text.startswith(f"specs/twice.yaml:{start}")
    assert more in shown.text


def test_each_variant_is_tried_however_large_its_case(project, opcheck):
    write_op(project, "return x[1:] if mode == 'rare' else x")
    cases = "[{name: a}, {name: b, dims: {A: 9000}, attrs: {mode: rare}}]"
    project.write("cases/twice.yaml", f"op: twice\ncases: {cases}")
    shown = opcheck("validate")
    assert shown.status == 2
    assert "in twice/b (cases/twice.yaml:2)" in shown.text


def test_a_reference_that_exits_does_not_hide_the_next(project, opcheck):
    write_op(project, "os._exit(0)")
    project.write("specs/wrong.yaml", SPEC.replace("twice", "wrong"))
    project.write("specs/wrong.py", "def wrong(x, mode):\n    return x, x")
    text = opcheck("validate").text
    assert "exited with status 0" in text
    assert "specs/wrong.yaml:2: the reference wrong.py:wrong returned 2 output(s)" in text


def test_a_compare_must_accept_the_reference(project, opcheck):
    spec = SPEC.replace("out: {", "out: {compare: 'twice.py:judge', ")
    write_op(project, "return x\n\ndef judge(got):\n    return 'never'", spec)
    assert "twice.yaml:8: out from the reference fails its own" in opcheck("validate").text


def test_defaults_that_allow_no_call_are_a_mistake(project, opcheck):
    write_op(project, "return x", SPEC + "where: [A < 0]")
    shown = opcheck("validate")
    assert shown.status == 2
    assert "twice.yaml:1: no valid call" in shown.text


def test_edge_cases_ask_the_spec_for_a_required_attribute(project, opcheck):
    spec = SPEC.replace("choices: [usual, rare], default: usual", "type: str")
    write_op(project, "return x", spec)
    project.write("cases/twice.yaml", "op: twice\nedges: true")
    shown = opcheck("validate")
    assert shown.status == 2
    assert "'mode' is required; say in the spec what it may be" in " ".join(shown.text.split())


def test_a_spec_may_declare_less_than_the_bundled_one_it_replaces(project, opcheck):
    spec = """
        op: lstm
        reference: opcheck.reference.recurrent:lstm
        inputs:
          x: {shape: [T, 4*D], lod: [N]}
          weight: {shape: [D, 4*D]}
          bias: {shape: [1, 7*D if use_peepholes else 4*D]}
          h0: {shape: [N, D], optional: true}
          c0: {shape: [N, D], optional: true}
        attrs:
          use_peepholes: {type: bool, default: true}
          is_reverse: {type: bool, default: false}
          gate_activation: {choices: [sigmoid, tanh, relu, identity], default: sigmoid}
        outputs: {hidden: {shape: [T, D], lod: x}, cell: {shape: [T, D], lod: x}}
    """
    project.write("specs/lstm.yaml", spec)
    assert opcheck("validate").text.startswith("valid: 1 spec, 0 cases")
    assert "`opcheck new case lstm` writes one" in opcheck("show", "lstm").text
    with pytest.raises(UsageError, match="it replaces the bundled lstm") as refused:
        project.check(ops=["lstm"])
    assert [each.file for each in refused.value.diagnostics] == ["specs/lstm.yaml"]


def test_a_compare_that_a_wrong_result_upsets_fails_the_kernel(project):
    spec = SPEC.replace("out: {", "out: {compare: 'twice.py:judge', ")
    write_op(project, "return x\n\ndef judge(got):\n    return [True][int(got.max() > 5)]", spec)
    project.write("cases/twice.yaml", "op: twice\ncases: [{name: plain, dtypes: [float64]}]")
    kernel = "import opcheck\nopcheck.Backend('mine').kernel('twice')(lambda x: x + 99)"
    project.write("mine.py", kernel)
    (result,) = project.check("mine.py", checks=["output"])
    assert (result.backend, result.status) == ("mine", "fail")


def test_a_path_limits_which_references_are_tried(project, opcheck):
    write_op(project, "return x.T")
    project.write("cases/a.yaml", "op: gru_cell\ncases: [{name: a}]")
    paths = [("cases/a.yaml",), ("specs/twice.yaml",), ()]
    assert [opcheck("validate", *each).status for each in paths] == [0, 2, 2]


def test_mistakes_in_files_come_all_at_once(project, opcheck):
    project.write("cases/a.yaml", "op: lstn\nedges: true")
    project.write("cases/b.yaml", "op: lstm\ncases:\n  - {name: a, attrs: {is_revers: true}}")
    shown = opcheck("validate")
    assert shown.status == 2
    assert [line.split(" ")[0] for line in shown.text.splitlines()] == [
        "cases/a.yaml:1:",
        "cases/b.yaml:3:",
    ]


def test_a_bundled_op_is_valid_and_a_misspelt_one_unknown(opcheck):
    assert opcheck("validate", "--op", "gru_cell").status == 0
    assert "did you mean 'gru_cell'" in opcheck("validate", "--op", "gru_cel").text
