"""A lane: a process that computes expected results and calls on workers of its own.

It waits while a worker computes, so a lane and its workers keep one core busy between them.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from opcheck.runner.child import Log, ending, spawn
from opcheck.runner.workers import Workers
from opcheck.suite.mistakes import Refusal

_GRACE_SECONDS = 3


class Lost(Exception):
    """A job has no outcome: its lane died, or opcheck itself is at fault."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message, log)
        self.message, self.log = message, log


class Lane:
    """Runs `function(workers, *arguments)`, one job at a time. Both must pickle."""

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self._log = Log()
        # A group of its own: Ctrl-C goes to the parent alone, which then ends the group.
        self._process, self.connection = spawn(__name__, self._log, environment or {}, True)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, function: Callable[..., Any], *arguments: Any) -> None:
        with suppress(OSError):  # it is dead already, and `collect` finds out how
            self.connection.send((function, arguments))

    def collect(self) -> Any:
        """Waits for the job's outcome. Raises Lost, or the job's own Refusal."""
        try:
            outcome = self.connection.recv()
        except (EOFError, OSError):
            log = self._log.tail()
            self.close()
            raise Lost(f"the process {ending(self._process.returncode)}", log) from None
        if isinstance(outcome, Lost | Refusal):
            raise outcome
        return outcome

    def dismiss(self) -> None:
        """Tells it to end, without waiting."""
        assert self._process.stdin is not None
        self._process.stdin.close()

    def close(self) -> None:
        if self.connection.closed:
            return
        self.dismiss()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self.connection.close()
        self._log.file.close()


def _end_with_parent(parent: int) -> None:
    """However the parent ends, the pipe from it closes."""
    os.read(parent, 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


def main(connection: Connection) -> None:
    os.set_inheritable(connection.fileno(), False)
    parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers = Workers()
    try:
        threading.Thread(target=_end_with_parent, args=[parent], daemon=True).start()
        while True:
            job = connection.recv_bytes()
            os.ftruncate(sys.stdout.fileno(), 0)
            connection.send(_outcome(workers, job))
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        workers.close()
        os.killpg(0, signal.SIGKILL)  # with whatever the kernels have started


def _outcome(workers: Workers, job: bytes) -> Any:
    try:
        function, arguments = pickle.loads(job)
        return function(workers, *arguments)
    except Refusal as refusal:
        return refusal
    except Exception as error:
        return Lost(f"opcheck met {type(error).__name__}: {error}", traceback.format_exc(limit=-8))
