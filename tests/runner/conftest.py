import signal

import pytest

from opcheck.cli.main import main
from tests.runner.twice import write_op


@pytest.fixture
def twice(project):
    """A project with one tiny op."""
    write_op(project)
    return project


@pytest.fixture
def command():
    """The `opcheck` command for click's runner, which leaves its signal handlers behind."""
    saved = {n: signal.getsignal(n) for n in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    yield main
    for number, handler in saved.items():
        signal.signal(number, handler)
