"""A backend in a process of its own, as its caller sees it. It is restarted whenever it dies."""

import os
import pickle
import signal
import time
from contextlib import suppress
from typing import Any

from opcheck.backends.calls import Call, Description, Failure, Reply, Stopped
from opcheck.backends.execute import summarise
from opcheck.backends.origin import Program
from opcheck.runner.channel import Channel, Garbled, encode
from opcheck.runner.child import ending
from opcheck.runner.hosts import START_SECONDS, Hosts
from opcheck.runner.serve import SHOW_STACK

_STACK_SECONDS = 0.1


class Worker:
    """A Callee. Raises Stopped if the backend cannot be set up."""

    def __init__(self, hosts: Hosts, program: Program, name: str, timeout: float) -> None:
        self.timeout = timeout
        self.last_case = ""  # what it served before the current case, in its present life
        self._hosts, self._program, self._name = hosts, program, name
        self._channel: Channel | None = None
        self.description = self._start()
        if self.description.unavailable:
            self.stop()

    def _start(self) -> Description:
        self._host = self._hosts.of(self._program, self.timeout)
        loaded = self._host.loaded
        if self._name not in {*loaded.names, *loaded.attributes.values()}:
            raise Stopped("error", loaded.mistake or loaded.unavailable or "it did not load again")
        self._pid, end = self._host.start(self._name)
        self._channel = Channel(end, self._on_wait)
        try:
            started = self._exchange(b"", max(self.timeout, START_SECONDS))
        except Stopped as stopped:
            message = f"setting it up failed: {stopped.message}"
            raise Stopped(stopped.status, message, stopped.log) from None
        if isinstance(started, str):
            raise Stopped("error", f"setting it up failed: {started}", self.stop())
        return started

    def stop(self) -> str:
        """Returns its last output. The next call gets a fresh process."""
        if self._channel is None:
            return ""
        self._signal(signal.SIGKILL)
        return self._bury()[1]

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._pid, number)

    def _bury(self) -> tuple[int, str]:
        assert self._channel is not None
        status, log = self._host.reap(self._pid), self._host.log.tail()
        self._host.log.clear()
        self._channel.close()
        self._channel, self.last_case = None, ""
        self._hosts.retire(self._host)
        return status, log

    def _on_wait(self) -> None:
        self._host.log.trim()
        if self._host.has_ended(self._pid):  # a child of its own may hold the channel open
            raise EOFError
        if time.monotonic() > self._deadline:
            raise TimeoutError

    def _exchange(self, request: bytes, timeout: float) -> Any:
        assert self._channel is not None
        self._deadline = time.monotonic() + timeout
        try:
            if request:
                self._channel.send_bytes(request)
            answer = self._channel.receive_bytes()
        except TimeoutError:
            self._signal(SHOW_STACK)
            time.sleep(_STACK_SECONDS)
            raise Stopped("timeout", f"no answer within {timeout:g} s", self.stop()) from None
        except Garbled:
            message = "the kernel wrote to a file descriptor that is not its own"
            raise Stopped("crash", message, self.stop()) from None
        except (EOFError, OSError):
            status, log = self._bury()
            raise Stopped("crash", f"the worker {ending(status)}", log) from None
        try:
            return pickle.loads(answer)
        except Exception as error:
            message = f"the worker's answer cannot be read: {summarise(error)}"
            raise Stopped("error", message, self.stop()) from None

    def _ask(self, request: Call | Failure) -> Any:
        if self._channel is None and (reason := self._start().unavailable):
            self.stop()
            raise Stopped("error", f"the backend did not come back: {reason}")
        answer, is_spoilt = self._exchange(encode((request, self.timeout)), self.timeout)
        if is_spoilt:
            self.stop()
        if isinstance(answer, Stopped):
            raise answer
        return answer

    def begin(self) -> None:
        """Forgets the output of earlier cases."""
        if self._channel is not None:
            self._host.log.clear()

    def call(self, call: Call) -> Reply:
        return self._ask(call)

    def known_fault(self, failure: Failure) -> str:
        try:
            return self._ask(failure)
        except Stopped:
            return ""  # a list of known faults that is itself broken excuses nothing
