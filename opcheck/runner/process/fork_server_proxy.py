"""Fork servers, as the job process that starts them sees them."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from typing import Any

from opcheck.interface.calls import CallFailed
from opcheck.interface.sources import BackendSource
from opcheck.runner.process.channel import Channel
from opcheck.runner.process.child import Log, ending, spawn
from opcheck.runner.process.heap import fork_server_environment
from opcheck.runner.process.loading import Loaded

START_SECONDS = 60.0  # for loading a backend and for its `setup`, however short the timeout


class ForkServer:
    """Raises CallFailed if loading the program kills or hangs the process."""

    def __init__(self, source: BackendSource, timeout: float) -> None:
        self.log = Log()
        self.is_spent = False  # it could not fork, and has become a worker itself
        self._limit = max(timeout, START_SECONDS)
        self._process, end = spawn(
            "opcheck.runner.process.fork_server", self.log, fork_server_environment()
        )
        self._control = Channel(end, self._on_wait)
        try:
            self.loaded = self._load(source)
        except BaseException:
            self._process.kill()
            self.close()
            raise

    def _load(self, source: BackendSource) -> Loaded:
        try:
            return self._ask(source)
        except TimeoutError:
            message = f"loading it took over {self._limit:g} s; a longer --timeout allows more"
            raise CallFailed("timeout", message, self.log.tail()) from None
        except (EOFError, OSError):
            message = f"while loading it, the process {ending(self._wait())}"
            raise CallFailed("crash", message, self.log.tail()) from None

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
        """A worker's process id, and the way to it. Raises CallFailed."""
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
            raise CallFailed("crash", message, self.log.tail()) from None

    def has_ended(self, pid: int) -> bool:
        return self._process.poll() is not None if self.is_spent else self._ask(("has ended", pid))

    def reap(self, pid: int) -> int:
        """The return code of a worker that is dead or dying."""
        if not self.is_spent:
            with suppress(EOFError, OSError):
                return self._ask(("reap", pid))
            with suppress(ProcessLookupError):  # it has outlived its fork server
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


class ForkServers:
    """One fork server per program, for as long as it can start workers."""

    def __init__(self) -> None:
        self._current: dict[BackendSource, ForkServer] = {}
        self._all: list[ForkServer] = []

    def of(self, source: BackendSource, timeout: float) -> ForkServer:
        if source not in self._current or not self._current[source].is_usable:
            self._current[source] = server = ForkServer(source, timeout)
            self._all.append(server)
        return self._current[source]

    def retire(self, server: ForkServer) -> None:
        if server.is_spent and server in self._all:
            self._all.remove(server)
            server.close()

    def close(self) -> None:
        while self._all:
            self._all.pop().close()
