import signal
from dataclasses import dataclass

import pytest
from click.testing import CliRunner

from opcheck.cli.main import main


@dataclass
class Shown:
    status: int
    text: str


@pytest.fixture
def opcheck(project):
    """A command in this process, at 80 columns, which saves starting Python."""
    handlers = {each: signal.getsignal(each) for each in signal.Signals if each.name in _HANDLED}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [])

    def invoke(*words):
        done = CliRunner(env={"COLUMNS": "80"}).invoke(main, words, catch_exceptions=False)
        return Shown(done.exit_code, done.output)

    yield invoke
    for each, handler in handlers.items():
        signal.signal(each, handler)
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)


_HANDLED = ("SIGINT", "SIGTERM", "SIGHUP")
