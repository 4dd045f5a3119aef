"""Made-up runs, and `opcheck report` on them, for the tests of the gate and of the formats."""

import json
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from opcheck.cli.report import command
from opcheck.report.json_report import json_text
from opcheck.results import BackendInfo, Report, Result, Selection

BASELINE = ("--baseline", "baseline.yaml")


def result(case="a", status="pass", **fields):
    usual = {"op": "scale", "backend": "mine", "dtype": "float32", "check": "output"}
    return Result(case=case, status=status, **usual | fields)


def run(*results, backends=None, select=None, **fields):
    if backends is None:
        names = dict.fromkeys(each.backend for each in results if each.backend != "reference")
        backends = [BackendInfo(name=name, source=f"{name}.py") for name in names or ["mine"]]
    fields.setdefault("started", "2026-03-01T09:30:00+00:00")
    selection = Selection(**select or {})
    return Report(results=list(results), backends=backends, selection=selection, **fields)


@dataclass
class Outcome:
    status: int
    text: str
    record: dict

    @property
    def statuses(self):
        return [each["status"] for each in self.record["results"]]

    @property
    def lost(self):
        return [(each["case"], each["now"]) for each in self.record["verdict"]["lost"]]


def gate(*arguments, **runner):
    """Runs `opcheck report` in the working folder. Reports among the arguments are saved first."""
    words = []
    for index, argument in enumerate(arguments):
        if isinstance(argument, Report):
            Path(f"{index}.json").write_text(json_text(argument), encoding="utf-8")
        words.append(f"{index}.json" if isinstance(argument, Report) else str(argument))
    words = ["--json", "out.json", *words]
    done = CliRunner(**{"env": {"COLUMNS": "80"}} | runner).invoke(
        command, words, catch_exceptions=False
    )
    record = Path("out.json")
    return Outcome(done.exit_code, done.output, record.exists() and json.loads(record.read_bytes()))


def record(*reports):
    """Updates the baseline, and gives its text."""
    assert gate(*reports, *BASELINE, "--update-baseline").status == 0
    return Path("baseline.yaml").read_text(encoding="utf-8")
