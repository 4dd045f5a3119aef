import pytest

from opcheck.explore.audit import Aim, audit
from opcheck.explore.scan import Effort, scan
from opcheck.gate.verdict import judge
from opcheck.results import Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request


@pytest.fixture
def scanned(project):
    """A scan of mine.py in this process, with its verdict."""

    def run(examples=30, seconds=None, known=False, save=None, seed=0, **selection):
        effort = Effort(examples, seconds, known, save and project.folder / save, lanes=1)
        request = Request(Selection(**selection), ["mine.py"], seed)
        return judge(scan(request, effort, InProcessPool()))

    return run


@pytest.fixture
def audited(project):
    """The score of the project's one op."""

    def run(save=None, timeout=20, **selection):
        aim = Aim(examples=30, folder=save and project.folder / save)
        (score,) = audit(Request(Selection(**selection), timeout=timeout), aim, InProcessPool()).ops
        return score

    return run
