import pytest

from opcheck.audit.run import AuditOptions, audit
from opcheck.results import Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request


@pytest.fixture
def audited(project):
    """The score of the project's one op."""

    def run(save=None, timeout=20, **selection):
        audit_options = AuditOptions(examples=30, folder=save and project.folder / save)
        (score,) = audit(
            Request(Selection(**selection), timeout=timeout), audit_options, InProcessPool()
        ).ops
        return score

    return run
