import json
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

from opcheck.errors import UsageError
from opcheck.exchange.export import export
from opcheck.exchange.verify import verify
from opcheck.results import Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request


def tree(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def header(call):
    return json.loads((call / "call.json").read_text(), parse_constant=pytest.fail)


def test_a_call_is_as_the_protocol_says(exchange):
    forward, backward, *_ = exchange.export(keyword="plain")
    ragged = {"shape": [6, 3], "dtype": "float32", "levels": 1}
    scale = {"shape": [3], "dtype": "float32"}
    assert header(forward) == {
        "format": 1,
        "op": "spread",
        "kind": "forward",
        "dtype": "float32",
        "attrs": {"least": "-inf"},
        "case": "spread/plain",
        "inputs": {"x": ragged, "scales.0": scale, "scales.1": scale},
        "outputs": {"ys.0": ragged, "ys.1": ragged},
    }
    inputs = load_file(forward / "inputs.safetensors")
    assert inputs.keys() == {"x", "x.offsets.0", "scales.0", "scales.1"}
    assert inputs["x.offsets.0"].tolist() == [0, 2, 2, 5, 6]
    assert (header(backward)["kind"], header(backward)["wrt"]) == ("backward", ["x", "scales"])
    assert header(backward)["outputs"].keys() == {"grad.x", "grad.scales.0", "grad.scales.1"}
    added = load_file(backward / "inputs.safetensors").keys() - inputs.keys()
    assert added == {"cotangent.ys.0", "cotangent.ys.1"}


def test_it_holds_no_expected_value(exchange):
    exchange.export(keyword="1e5")
    everything = b"".join(tree("job").values())
    assert np.float32(1234.5).tobytes() in everything
    assert b"1234.5" in everything
    for secret in (b"3703.5", np.float32(3703.5).tobytes(), np.float64(3703.5).tobytes()):
        assert secret not in everything
    assert b"plain" not in everything


def test_a_shape_that_follows_from_the_values_is_not_told(exchange, project):
    spec = "op: kept\nreference: kept.py:kept\ninputs: {x: {shape: [N]}}\n"
    project.write("specs/kept.yaml", spec + "outputs: {out: {shape: [_]}}")
    project.write("specs/kept.py", "def kept(x): return x[x > 0]")
    project.write("cases/kept.yaml", "op: kept\ncases: [{name: a, dims: {N: 9}}]")
    (call,) = exchange.export(ops=["kept"], checks=["output"], dtypes=["float16"])
    assert header(call)["outputs"] == {"out": {"shape": None, "dtype": "float16"}}


def test_it_replaces_an_export_but_never_a_reply_or_another_file(exchange, project):
    assert len(exchange.export()) > len(calls := exchange.export(keyword="dense"))
    assert list(Path("job/calls").iterdir()) == calls
    for name, words in [
        ("job/calls/0/error.json", "holds replies"),
        ("job/calls/0/outputs.safetensors", "holds replies"),
        ("job/calls/0/notes.txt", "opcheck did not write"),
        ("job/cases/mine.yaml", "opcheck did not write"),
    ]:
        path, before = project.write(name, "mine"), tree("job")
        with pytest.raises(UsageError, match=words):
            exchange.export()
        assert tree("job") == before
        path.unlink()
    exchange.folder = Path("cases")
    with pytest.raises(UsageError, match="neither empty nor an earlier export"):
        exchange.export()


def test_one_that_fails_leaves_nothing(exchange, project):
    with pytest.raises(UsageError, match="no selected check"):
        exchange.export(checks=["purity"])
    project.write("specs/spread.py", "def spread(**given): raise KeyError")
    with pytest.raises(UsageError, match="mend the reference"):
        exchange.export()
    assert not Path("job").exists()


def test_the_command_gives_the_same_files_on_any_number_of_cores(exchange, opcheck):
    exchange.export()
    before = tree("job")
    shown = opcheck("export", "job", "-j", "2")
    assert (shown.status, "opcheck verify job" in shown.text) == (0, True)
    assert tree("job") == before


def test_a_generated_invalid_call_can_be_verified_without_the_written_one(project):
    project.write("cases/a.yaml", "op: rms_norm\nedges: true")
    project.write("cases/b.yaml", "op: rms_norm\ncases: [{name: b, raises: true}]")
    selection = Selection(keyword="edge[mismatch")
    assert export(Path("job"), Request(selection), InProcessPool()) == 1
    Path("job/calls/0/error.json").write_text('{"error": "the sizes differ"}')
    report = verify(Path("job"), Selection(), InProcessPool())
    assert [(each.check, each.status) for each in report.results] == [("error", "pass")]
