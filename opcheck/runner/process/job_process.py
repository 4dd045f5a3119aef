"""A job process computes expected results and calls on workers of its own.

It waits while a worker computes, so a job process and its workers keep one core busy between them.
"""

import gc
import os
import pickle
import signal
import socket
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from opcheck.errors import UsageError
from opcheck.runner.process.channel import Channel, encode
from opcheck.runner.process.child import Log, ending, settle, spawn
from opcheck.runner.process.watchdog import GRACE_SECONDS, STUCK, start_watchdog
from opcheck.runner.process.workers import Workers

_LONG_JOB = 0.05  # seconds


class JobLost(Exception):
    """A job has no outcome: its job process died, or opcheck itself is at fault."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message, log)
        self.message, self.log = message, log


def pack(function: Callable[..., Any], *arguments: Any) -> bytes:
    """The order to run `function(workers, *arguments)`, with the files that it needs."""
    try:
        return encode((function, arguments))
    except OSError as error:
        raise UsageError(f"cannot read {error.filename} any more: {error.strerror}") from None


def unpack(answer: bytes) -> Any:
    """What the function returned, or a JobLost. Raises its UsageError."""
    if isinstance(outcome := pickle.loads(answer), UsageError):
        raise outcome
    return outcome


class JobProcess:
    """Runs `function(workers, *arguments)`, one job at a time. Both must pickle.

    `on_wait` may give up on a job by raising; the job process must then be closed.
    """

    def __init__(
        self,
        environment: Mapping[str, str] | None = None,
        on_wait: Callable[[], None] | None = None,
    ) -> None:
        self._log = Log()
        # A group of its own: Ctrl-C goes to the parent alone, which then ends the group.
        self._process, end = spawn(__name__, self._log, environment or {}, own_group=True)
        self.connection = Channel(end, on_wait)

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def submit(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.give(pack(function, *arguments))

    def submit_with_socket(self, function: Callable[..., Any], end: socket.socket) -> None:
        """Runs `function(workers, end)` there, and closes `end` here."""
        with end, suppress(OSError):
            self.connection.send_bytes(pack(function), [end.fileno()])

    def collect(self) -> Any:
        """Waits for the job's outcome. Raises JobLost, or the job's own UsageError."""
        if isinstance(outcome := unpack(self.answer()), JobLost):
            raise outcome
        return outcome

    def give(self, order: bytes) -> None:
        with suppress(OSError):  # it is dead already, and `answer` finds out how
            self.connection.send_bytes(order)

    def answer(self) -> bytes:
        """Waits for the answer, which is for `unpack`."""
        with suppress(EOFError, OSError):
            return self.connection.receive_bytes()
        log = self._log.tail()
        self.close()
        status = self._process.returncode
        how = "ran out of time in native code" if status == -STUCK else ending(status)
        return encode(JobLost(f"the process {how}", log))

    def request_exit(self) -> None:
        """Tells it to end, without waiting."""
        assert self._process.stdin is not None
        self._process.stdin.close()

    def close(self) -> None:
        if self._log.file.closed:
            return
        self.request_exit()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self.connection.close()
        self._log.file.close()


def gpu_first(index: int, count: int) -> dict[str, str]:
    """The environment that shows a job process all `count` GPUs, each with another one first."""
    if count < 2:
        return {}
    listed = os.environ.get("CUDA_VISIBLE_DEVICES")
    gpus = listed.split(",")[:count] if listed else list(map(str, range(count)))
    turn = index % len(gpus)
    return {"CUDA_VISIBLE_DEVICES": ",".join(gpus[turn:] + gpus[:turn])}


def main(end: socket.socket) -> None:
    channel = Channel(end)
    watchdog = start_watchdog(0, channel.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    workers = Workers()
    settle()
    try:
        signal.signal(signal.SIGTERM, _leave)
        while True:
            order, descriptors = channel.receive_with_descriptors()
            os.ftruncate(1, 0)
            started = time.monotonic()
            channel.send_bytes(_run_job(workers, order, descriptors))
            workers.release()
            if time.monotonic() - started > _LONG_JOB:
                gc.collect()  # its tensors may be large, and held in cycles
    except (EOFError, OSError):
        _leave()
    finally:
        workers.close()
        os.kill(watchdog, signal.SIGKILL)
        os.waitpid(watchdog, 0)
        os.killpg(0, signal.SIGKILL)  # with whatever the kernels have started


def _leave(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt


def _run_job(workers: Workers, order: bytes, descriptors: list[int]) -> bytes:
    try:
        modules = len(sys.modules)
        function, arguments = pickle.loads(order)
        if len(sys.modules) > modules:
            settle()
        sockets = [socket.socket(fileno=each) for each in descriptors]
        return encode(function(workers, *arguments, *sockets))
    except UsageError as usage_error:
        return encode(usage_error)
    except Exception as error:
        message = f"opcheck met {type(error).__name__}: {error}"
        return encode(JobLost(message, traceback.format_exc(limit=-8)))
