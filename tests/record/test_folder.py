"""Recording again, beside the user's files, and when the model fails."""

import pytest
import torch

import opcheck
from opcheck.suite import load_suite

X = torch.linspace(1, 2, 100)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_recording_again_gives_the_same_files_and_leaves_no_stale_ones(recording):
    with recording():
        X.exp()
    first = files(recording.folder)
    with recording(values=True):
        X.log(), X[:70].exp()
    assert len(list(recording.folder.glob("values/*.npy"))) == 2
    with recording():
        X.exp()
    assert files(recording.folder) == first


def test_the_users_files_are_kept_and_the_folder_still_loads(recording, capsys):
    with recording(values=True):
        X.log(), X.sin()
    (recording.folder / "exp.yaml").write_text("op: exp\ncases: [{name: mine}]\n")
    with (recording.folder / "log.yaml").open("a") as stream:
        stream.write("    tags: [deep]\n")
    crlf = recording.folder / "sin.yaml"
    crlf.write_bytes(crlf.read_bytes().replace(b"\n", b"\r\n"))
    own = {p: b for p, b in files(recording.folder).items() if p.stem not in ("coverage", "sin")}
    with recording():
        X.exp(), X.log()
    assert own.items() <= files(recording.folder).items()
    assert [case.spec.op for case in load_suite([recording.folder]).cases] == ["exp", "exp", "log"]
    assert "log.yaml was edited" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["recorded", "recorded/coverage.json"])
def test_a_file_in_the_way_stops_it_before_the_model_runs(recording, name):
    (path := recording.folder.parent / name).parent.mkdir(exist_ok=True)
    path.write_text('{"totals": {}}')
    with pytest.raises(opcheck.UsageError, match=path.name), recording():
        pytest.fail("the block ran")
    assert path.read_text() == '{"totals": {}}'


def test_an_exception_propagates_and_loses_nothing(recording):
    with pytest.raises(KeyError), recording():
        {}[X.exp()]
    assert recording.ops == {"exp"} and recording.coverage["complete"] is False
    before = files(recording.folder)
    with pytest.raises(KeyError), recording():
        {}[0]
    assert files(recording.folder) == before
