"""Hosts, as the lane that starts them sees them."""

import os
import signal
import socket
import subprocess
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from opcheck.backends.calls import Stopped
from opcheck.backends.origin import Program
from opcheck.runner.channel import Channel
from opcheck.runner.child import Log, ending, spawn
from opcheck.runner.loading import Loaded

START_SECONDS = 60.0  # for loading a backend and for its `setup`, however short the timeout


class Host:
    """Raises Stopped if loading the program kills or hangs the process."""

    def __init__(self, program: Program, environment: Mapping[str, str], timeout: float) -> None:
        self.log = Log()
        self.is_spent = False  # it could not fork, and has become a worker itself
        self._limit = max(timeout, START_SECONDS)
        self._process, end = spawn("opcheck.runner.host", self.log, environment)
        self._control = Channel(end, self._on_wait)
        try:
            self.loaded = self._load(program)
        except BaseException:
            self._process.kill()
            self.close()
            raise

    def _load(self, program: Program) -> Loaded:
        try:
            return self._ask(program)
        except TimeoutError:
            message = f"loading it took over {self._limit:g} s; a longer --timeout allows more"
            raise Stopped("timeout", message, self.log.tail()) from None
        except (EOFError, OSError):
            message = f"while loading it, the process {ending(self._wait())}"
            raise Stopped("crash", message, self.log.tail()) from None

    def _ask(self, message: Any) -> Any:
        self._deadline = time.monotonic() + self._limit
        self._control.send(message)
        return self._control.receive()

    def _on_wait(self) -> None:
        self.log.trim()
        if self._process.poll() is not None:  # a child of its own may hold the channel open
            raise EOFError
        if time.monotonic() > self._deadline:
            raise TimeoutError

    @property
    def is_usable(self) -> bool:
        return not self.is_spent and self._process.poll() is None

    def start(self, name: str) -> tuple[int, socket.socket]:
        """A worker's process id, and the way to it. Raises Stopped."""
        self.is_spent = not self.loaded.forks
        ours, theirs = socket.socketpair()
        try:
            with theirs:
                self._ask(("start", name))
                socket.send_fds(self._control.socket, [b"."], [theirs.fileno()])
            return self._control.receive(), ours
        except (EOFError, OSError):
            ours.close()
            message = f"before a worker could start, the process {ending(self._wait())}"
            raise Stopped("crash", message, self.log.tail()) from None

    def has_ended(self, pid: int) -> bool:
        return self._process.poll() is not None if self.is_spent else self._ask(("has ended", pid))

    def reap(self, pid: int) -> int:
        """The return code of a worker that is dead or dying."""
        if not self.is_spent:
            with suppress(EOFError, OSError):
                return self._ask(("reap", pid))
            with suppress(ProcessLookupError):  # it has outlived its host
                os.kill(pid, signal.SIGKILL)
        return self._wait()

    def _wait(self) -> int:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(1)
        self._process.kill()
        return self._process.wait()

    def close(self) -> None:
        self._control.close()
        if self.is_spent:
            self._process.kill()
        self._wait()
        self.log.file.close()


class Hosts:
    """One host per program, for as long as it can start workers."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._current: dict[Program, Host] = {}
        self._all: list[Host] = []

    def of(self, program: Program, timeout: float) -> Host:
        if program not in self._current or not self._current[program].is_usable:
            self._current[program] = host = Host(program, self._environment, timeout)
            self._all.append(host)
        return self._current[program]

    def retire(self, host: Host) -> None:
        if host.is_spent and host in self._all:
            self._all.remove(host)
            host.close()

    def close(self) -> None:
        while self._all:
            self._all.pop().close()
