"""The bundled suite itself. `opcheck run` tries every dtype; here each op takes its turn."""

import pytest

from opcheck.suite import BUNDLED
from opcheck.tensors.dtypes import FLOATS

OPS = sorted(path.stem for path in (BUNDLED / "specs").glob("*.yaml"))


def test_every_op_has_cases_with_edges():
    assert len(OPS) == 48
    for op in OPS:
        assert "edges: true" in (BUNDLED / "cases" / f"{op}.yaml").read_text()


@pytest.mark.parametrize("turn", range(len(FLOATS)))
def test_cpu_conforms_and_known_answers_hold(project, turn):
    ops = OPS[turn :: len(FLOATS)]
    selection = [word for op in ops for word in ("--op", op)]
    dtypes = ["--dtype", list(FLOATS)[turn], "--dtype", "int64"]
    outcome = project.cli("run", "-b", "cpu", "-j", "1", *selection, *dtypes)
    assert outcome.status == 0, outcome.text
    assert not outcome.results(status="unsupported")
    assert {result["op"] for result in outcome.results(check="output", status="pass")} == set(ops)
    known = {op for op in ops if (BUNDLED / "cases" / "known" / f"{op}.yaml").exists()}
    assert {result["op"] for result in outcome.results(check="reference", status="pass")} >= known
