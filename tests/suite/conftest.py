"""Loads files that a test writes, without running a backend."""

import pytest

from opcheck.suite.load import load_suite
from opcheck.suite.mistakes import Refusal


class Files:
    def __init__(self, project):
        self.write, self.folder = project.write, project.folder

    def spec(self, body):
        """Declares the op `mine`, with a reference that takes anything."""
        self.write("specs/mine.py", "def mine(**arguments): ...")
        path = self.write("specs/mine.yaml", body)
        path.write_text(path.read_text() + "\nop: mine\nreference: mine.py:mine\n")

    def write_case(self, op, body):
        self.write("cases/a.yaml", f"op: {op}\ncases:\n  - {{name: a, {body}}}\n")

    def case(self, op, body=""):
        self.write_case(op, body)
        (case,) = self.cases()
        return case

    def cases(self, **options):
        return load_suite(**options).cases

    def mistakes(self, **options):
        with pytest.raises(Refusal) as refused:
            load_suite(**options)
        return list(map(str, refused.value.mistakes))

    def mistake(self, op, body=""):
        """The one and only mistake of a case."""
        self.write_case(op, body)
        (mistake,) = self.mistakes()
        return mistake


@pytest.fixture
def files(project):
    return Files(project)
