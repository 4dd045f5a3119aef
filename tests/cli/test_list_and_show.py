from pathlib import Path

from opcheck.interface.sources import BackendRef, BackendSource
from opcheck.runner import describe
from opcheck.spec.registry import Specs

BACKENDS = """
import opcheck

backend = opcheck.Backend("mine", dtypes=["float32"], versions={"lib": "1.2"})
backend.kernel("row_conv", form="a")(lambda x, weight: x)
backend.kernel("row_conv", form="b")(lambda x, weight: x)
backend.kernel("lstm")(lambda **everything: None)
backend.vjp("lstm")(lambda cotangents: None)
backend.kernel("lstn")(lambda x: x)

def setup():
    raise opcheck.Unavailable("no board")

opcheck.Backend("board", setup=setup)
"""


def test_list_shows_ops_cases_and_what_backends_support(project, opcheck):
    opcheck("new", "op", "demo")
    project.write("mine.py", BACKENDS)
    project.write("broken.py", "import nothing_of_this_name")
    shown = opcheck("list", "-b", "broken.py", "-b", "mine.py")
    assert shown.status == 0
    assert max(map(len, shown.text.splitlines())) <= 80
    text = " ".join(shown.text.split())
    for part in (
        "Weighted running sum",
        "valid three_sequences (2)",
        "gru_cell",
        "backend broken.py unavailable: loading it failed: line 1: ModuleNotFoundError",
        "backend mine (-b mine.py) device cpu; lib 1.2",
        "float32; with gradients: lstm ",
        "float32; outputs only: row_conv (forms a, b; without activation)",
        "kernels for ops that have no spec: lstn",
        "backend board (-b mine.py) unavailable: no board",
    ):
        assert part in text


def test_list_loads_other_packages_backends_but_only_names_slow_bundled_ones(
    project, opcheck, monkeypatch
):
    opcheck("new", "op", "demo")
    known = {
        "plug_in": BackendRef("plug_in", BackendSource("plug_in")),
        "slow": BackendRef("slow", BackendSource("opcheck.backends.slow")),
    }
    project.write("plug_in.py", BACKENDS)
    monkeypatch.setattr(describe, "registered", lambda: known)
    monkeypatch.setattr(describe, "DEFAULT_BACKENDS", ())
    text = opcheck("list").text
    assert "backend mine (-b plug_in)" in text
    assert "backend demo_numpy (-b backends/demo_numpy.py)" in text
    assert text.endswith("1 more backend, to load with -b NAME or --all\n  slow\n")


def test_list_prints_the_ids_that_a_run_selects(project, opcheck):
    cases = '[{name: "a\\e[31m", matrix: {C: [1, 2]}}, {name: b, tags: deep}]'
    project.write("cases/a.yaml", f"op: row_conv\ncases: {cases}")
    ids = [r"row_conv/a\x1b[31m[C=1]", r"row_conv/a\x1b[31m[C=2]"]
    assert opcheck("list", "--cases").text.splitlines() == ids
    assert opcheck("list", "-k", "/b", "--deep").text == "row_conv/b\n"
    assert opcheck("list", "-k", "nothing").status == 2


def test_show_gives_signature_meaning_tolerances_and_cases(opcheck):
    shown = opcheck("show", "lstm")
    assert max(map(len, shown.text.splitlines())) <= 80
    text = " ".join(shown.text.split())
    for part in (
        "lstm(x, weight, bias, h0=None, c0=None, use_peepholes=True,",
        "x [T, 4*D] with lod [N]",
        "hidden [T, D] with the LoD of x",
        "hidden[t], cell[t] = h, c",
        "derived from each case, with floor 1",
        "initial_state (4)",
    ):
        assert part in text


def test_show_gives_written_tolerances_and_keeps_text_inert(project, opcheck):
    opcheck("new", "op", "demo")
    spec = Path("specs/demo.yaml")
    text = spec.read_text().replace("Weighted running sum within each sequence.", '"[red]\\e[2J"')
    spec.write_text(text + "tolerance: {fp32: {atol: 1e-5}}\n")
    text = opcheck("show", "demo").text
    assert r"[red]\x1b[2J" in text
    assert "float32 atol 1e-05; otherwise derived" in text


def test_show_refuses_what_it_cannot_show(opcheck):
    assert "did you mean 'lstm'?" in opcheck("show", "lstn").text
    assert {opcheck("show", *words).status for words in ([], ["lstn"])} == {2}


def test_list_of_the_bundled_suite_names_every_op_and_generates_no_case(
    project, opcheck, monkeypatch
):
    monkeypatch.setattr(describe, "DEFAULT_BACKENDS", ())
    monkeypatch.delattr("opcheck.suite.generated_cases")
    text = " ".join(opcheck("list").text.split())
    assert "softmax log_softmax, logsumexp, softmax" in text
    assert set(Specs().ops) <= set(text.replace(",", "").split())


def test_an_op_that_is_like_none_points_to_the_list(opcheck):
    listed = f"`opcheck list` shows all {len(Specs().ops)}"
    assert opcheck("show", "zzz").text == f"unknown op 'zzz'; {listed}\n"


def test_show_gives_what_a_case_calls(project, opcheck):
    case = "{name: a, matrix: {C: [2]}, inputs: {x: {lod: {lengths: [[1, 2]]}, normal: [0, 3]}}}"
    project.write("cases/a.yaml", f"op: row_conv\ncases: [{case}]")
    text = " ".join(opcheck("show", "row_conv/a[C=2]").text.split())
    assert "from cases/a.yaml:2 inputs x [3, 2], lengths [[1, 2]], normal [0, 3] weight" in text
    assert text.endswith("grad x, weight run opcheck run --case 'row_conv/a[C=2]'")
    refused = opcheck("show", "row_conv/a")
    assert refused.status == 2
    assert "did you mean 'row_conv/a[C=2]'?" in refused.text


def test_list_says_that_kwargs_do_not_get_what_was_added_to_an_op(project, opcheck):
    backend = "import opcheck\nopcheck.Backend('mine').kernel('add')(lambda **everything: None)"
    project.write("mine.py", backend)
    assert "add (without y_scalar, alpha)" in opcheck("list", "-b", "mine.py", "--op", "add").text


def test_list_gives_a_float_backend_no_integers_in_an_op_that_has_floats(project, opcheck):
    backend = "opcheck.Backend('mine', dtypes=['float32']).kernel('sin')(lambda x: x)"
    project.write("mine.py", f"import opcheck\n{backend}")
    text = opcheck("list", "-b", "mine.py", "--op", "sin").text
    assert "  float32; outputs only" in text.partition("backend mine")[2]


def test_an_own_op_with_a_bundled_name_and_no_case_is_told_so(project):
    project.write("specs/own.py", "def tan(x):\n    return x")
    tensors = "inputs: {x: {shape: [N]}}\noutputs: {out: {like: x}}"
    project.write("specs/tan.yaml", f"op: tan\nreference: own.py:tan\n{tensors}")
    project.write("mine.py", "import opcheck\nopcheck.Backend('mine').kernel('tan')(lambda x: x)")
    outcome = project.cli("run", "-b", "mine.py", "--op", "tan")
    assert outcome.status == 2
    assert "try `opcheck new case tan`" in " ".join(outcome.text.split())
