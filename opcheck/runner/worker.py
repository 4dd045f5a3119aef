"""A backend in a process of its own, as its caller sees it. It is restarted whenever it dies."""

import os
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from typing import Any

from opcheck.backends.calls import Call, Description, Failure, Reply, Stopped
from opcheck.backends.origin import Program
from opcheck.runner.child import Log, ending, spawn
from opcheck.runner.host import Loaded

START_SECONDS = 120  # for loading a backend and for its `setup`, however short the timeout


class Host:
    """Raises Stopped if loading the program kills or hangs the process."""

    def __init__(self, program: Program, environment: Mapping[str, str], timeout: float) -> None:
        self.log = Log()
        self.is_spent = False  # it could not fork, and has become a worker itself
        self._process, self._control = spawn("opcheck.runner.host", self.log, environment)
        try:
            self._control.send(program)
            if not self._control.poll(limit := max(timeout, START_SECONDS)):
                raise Stopped("timeout", f"loading it took over {limit:g} s", self.log.tail())
            self.loaded: Loaded = self._control.recv()
        except (EOFError, OSError):
            message = f"while loading it, the process {ending(self._process.wait())}"
            raise Stopped("crash", message, self.log.tail()) from None
        except BaseException:
            self._process.kill()
            self._process.wait()
            raise

    @property
    def is_usable(self) -> bool:
        return not self.is_spent and self._process.poll() is None

    def start(self, name: str) -> tuple[int, Connection]:
        self.is_spent = not self.loaded.forks
        ours, theirs = Pipe()
        with theirs:
            self._control.send(("start", name))
            send_handle(self._control, theirs.fileno(), self._process.pid)
        return self._control.recv(), ours

    def reap(self, pid: int) -> int:
        """The return code of a worker that is dead or dying."""
        if not self.is_spent:
            with suppress(EOFError, OSError):
                self._control.send(("reap", pid))
                return self._control.recv()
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


class Worker:
    """A Callee. Raises Stopped if the backend cannot be set up."""

    def __init__(self, hosts: Hosts, program: Program, name: str, timeout: float) -> None:
        self.timeout = timeout
        self.last_case = ""  # what it served before the current case, in its present life
        self._hosts, self._program, self._name = hosts, program, name
        self._connection: Connection | None = None
        self.description = self._start()
        if self.description.unavailable:
            self.stop()

    def _start(self) -> Description:
        self._host = self._hosts.of(self._program, self.timeout)
        if self._name not in {*self._host.loaded.names, *self._host.loaded.attributes.values()}:
            loaded = self._host.loaded
            raise Stopped("error", loaded.mistake or loaded.unavailable or "it did not load again")
        self._pid, self._connection = self._host.start(self._name)
        started = self._receive(self._connection, max(self.timeout, START_SECONDS))
        if isinstance(started, str):
            self.stop()
            raise Stopped("error", f"setting it up failed: {started}")
        return started

    def stop(self) -> None:
        """The next call gets a fresh process."""
        if self._connection is not None:
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)
            self._bury()

    def _bury(self) -> tuple[int, str]:
        assert self._connection is not None
        self._connection.close()
        self._connection, self.last_case = None, ""
        status, log = self._host.reap(self._pid), self._host.log.tail()
        self._hosts.retire(self._host)
        return status, log

    def _receive(self, connection: Connection, timeout: float) -> Any:
        with suppress(EOFError, OSError):
            if connection.poll(timeout):
                return connection.recv()
            os.kill(self._pid, signal.SIGKILL)
            status, log = self._bury()
            if status == -signal.SIGKILL:
                raise Stopped("timeout", f"no answer within {timeout:g} s", log)
            raise Stopped("crash", f"the worker {ending(status)}", log)
        status, log = self._bury()
        raise Stopped("crash", f"the worker {ending(status)}", log)

    def _ask(self, request: Call | Failure) -> Any:
        if self._connection is None and (reason := self._start().unavailable):
            self.stop()
            raise Stopped("error", f"the backend did not come back: {reason}")
        assert self._connection is not None
        with suppress(OSError):  # it is dead already, and `_receive` finds out how
            self._connection.send(request)
        answer, is_spoilt = self._receive(self._connection, self.timeout)
        if is_spoilt:
            self.stop()
        if isinstance(answer, Stopped):
            raise answer
        return answer

    def begin(self) -> None:
        """Forgets the output of earlier cases."""
        if self._connection is not None:
            self._host.log.clear()

    def call(self, call: Call) -> Reply:
        return self._ask(call)

    def known_fault(self, failure: Failure) -> str:
        try:
            return self._ask(failure)
        except Stopped:
            return ""  # a list of known faults that is itself broken excuses nothing
