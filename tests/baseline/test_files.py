import os
from pathlib import Path

import pytest

from opcheck.cli.conclusion import Conclusion
from opcheck.errors import UsageError
from opcheck.formats.atomic_write import replace
from opcheck.report.json_report import read_report
from tests.baseline.runs import gate, result, run


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--update-baseline"], "needs --baseline"),
        (["--baseline", "b.yaml"], "b.yaml: the baseline does not exist"),
        (["--junit", "r", "--html", "./r"], "--junit and --html both name r"),
        (["--html", "b", "--baseline", "b", "--update-baseline"], "--baseline and --html both"),
        (["--html", "0.json"], "looks like one to read"),
        (["--html", "cases/lstm.yaml"], "looks like one to read"),
        (["--html", "--strict"], "takes the file to write"),
        (["--html", "."], "it is a folder"),
        (["--html", "0.json/r.html"], "0.json is not a folder"),
    ],
)
def test_what_would_waste_a_run_is_refused_first(options, cause):
    with pytest.raises(UsageError, match=cause):
        gate(run(result()), *options)
    assert [path.name for path in Path().iterdir()] == ["0.json"]


def test_folders_are_made_and_no_draft_is_left():
    gate(run(result()), "--junit", "a/b/r.xml")
    assert [path.name for path in Path("a/b").iterdir()] == ["r.xml"]


def test_a_replaced_file_keeps_its_link_and_mode():
    real, link = Path("real"), Path("link")
    real.touch(0o640)
    link.symlink_to(real)
    replace(link, "new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


def test_a_write_that_is_interrupted_keeps_the_old_file(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    Path("file").write_text("old")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        replace(Path("file"), "new")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("file", "old")]


def test_a_pipe_is_written_to_and_not_replaced():
    reader, writer = os.pipe()
    replace(Path(f"/dev/fd/{writer}"), "text")
    assert os.read(reader, 10) == b"text"
    os.close(reader)
    os.close(writer)


def test_trouble_with_one_file_after_the_run_loses_no_other(capsys):
    Path("baseline").write_text("format: 1")
    conclusion = Conclusion(
        json_file=Path("r.json"), junit=Path("r.xml"), baseline=Path("baseline")
    )
    conclusion.prepare()
    Path("r.xml").mkdir()
    assert conclusion.conclude(run(result())) == 2
    assert "r.xml: cannot be written" in capsys.readouterr().err
    saved = read_report(Path("r.json"))
    assert (len(saved.results), saved.verdict.exit_status) == (1, 2)


def test_a_baseline_that_breaks_during_the_run_loses_no_result():
    Path("baseline").write_text("format: 1")
    conclusion = Conclusion(json_file=Path("r.json"), baseline=Path("baseline"))
    conclusion.prepare()
    Path("baseline").write_text("[")
    assert conclusion.conclude(run(result())) == 2
    assert len(read_report(Path("r.json")).results) == 1
