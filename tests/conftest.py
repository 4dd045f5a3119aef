"""Two ways to run opcheck from a test: as a user does, or quickly in this process."""

import json
import os
import subprocess
import sys
import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import settings

from opcheck.results import Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request, run

pytest_plugins = ["tests.fixtures.command", "tests.fixtures.files", "tests.fixtures.runner"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")
os.environ.setdefault("OMP_NUM_THREADS", "1")


@dataclass
class Outcome:
    status: int
    text: str
    report: dict | None

    def results(self, **fields):
        return [r for r in self.report["results"] if fields.items() <= r.items()]


class Project:
    """An empty working folder."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def cli(self, *arguments, **options):
        """The real command, with real workers."""
        command = [sys.executable, "-m", "opcheck", *map(str, arguments)]
        record = self.folder / "outcome.json"
        if arguments[0] == "run" and "--json" not in arguments:
            record.unlink(missing_ok=True)
            command += ["--json", str(record)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
        assert "Traceback" not in done.stderr, done.stderr
        report = json.loads(record.read_text()) if record.exists() else None
        return Outcome(done.returncode, done.stdout + done.stderr, report)

    def check(self, *backends, seed=0, **selection):
        """The results of a run in this process. Raises UsageError."""
        return run(Request(Selection(**selection), backends, seed), InProcessPool()).results


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
