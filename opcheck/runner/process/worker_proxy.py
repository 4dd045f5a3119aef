"""A backend in a process of its own, as its caller sees it. It is restarted whenever it dies."""

import os
import pickle
import signal
import time
from contextlib import suppress
from typing import Any

from opcheck.interface.calls import Call, CallFailed, Description, Failure, Reply
from opcheck.interface.executor import summarise
from opcheck.interface.sources import BackendSource
from opcheck.runner.process.channel import Channel, Garbled, encode
from opcheck.runner.process.child import ending
from opcheck.runner.process.fork_server_proxy import START_SECONDS, ForkServers
from opcheck.runner.process.worker import SHOW_STACK

_STACK_SECONDS = 0.1


class WorkerProxy:
    """A Callee. Raises CallFailed if the backend cannot be set up."""

    def __init__(
        self, servers: ForkServers, source: BackendSource, name: str, timeout: float
    ) -> None:
        self.timeout = timeout
        self.last_case = ""  # what it served before the current case, in its present life
        self._servers, self._source, self._name = servers, source, name
        self._channel: Channel | None = None
        self.description = self._start()
        if self.description.unavailable:
            self.stop()

    def _start(self) -> Description:
        self._server = self._servers.of(self._source, self.timeout)
        loaded = self._server.loaded
        if self._name not in {*loaded.names, *loaded.attributes.values()}:
            raise CallFailed(
                "error", loaded.diagnostic or loaded.unavailable or "it did not load again"
            )
        self._pid, end = self._server.start(self._name)
        self._channel = Channel(end, self._on_wait)
        try:
            started = self._exchange(b"", max(self.timeout, START_SECONDS))
        except CallFailed as failed_call:
            message = f"setting it up failed: {failed_call.message}"
            raise CallFailed(failed_call.status, message, failed_call.log) from None
        if isinstance(started, str):
            raise CallFailed("error", f"setting it up failed: {started}", self.stop())
        return started

    def stop(self) -> str:
        """Returns its last output. The next call gets a fresh process."""
        if self._channel is None:
            return ""
        self._signal(signal.SIGKILL)
        return self._reap()[1]

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._pid, number)

    def _reap(self) -> tuple[int, str]:
        assert self._channel is not None
        status, log = self._server.reap(self._pid), self._server.log.tail()
        self._server.log.clear()
        self._channel.close()
        self._channel, self.last_case = None, ""
        self._servers.retire(self._server)
        return status, log

    def _on_wait(self) -> None:
        self._server.log.trim()
        if self._server.has_ended(self._pid):  # a child of its own may hold the channel open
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
            raise CallFailed("timeout", f"no answer within {timeout:g} s", self.stop()) from None
        except Garbled:
            message = "the kernel wrote to a file descriptor that is not its own"
            raise CallFailed("crash", message, self.stop()) from None
        except (EOFError, OSError):
            status, log = self._reap()
            raise CallFailed("crash", f"the worker {ending(status)}", log) from None
        try:
            return pickle.loads(answer)
        except Exception as error:
            message = f"the worker's answer cannot be read: {summarise(error)}"
            raise CallFailed("error", message, self.stop()) from None

    def _ask(self, request: Call | Failure) -> Any:
        if self._channel is None and (reason := self._start().unavailable):
            self.stop()
            raise CallFailed("error", f"the backend did not come back: {reason}")
        answer, needs_restart = self._exchange(encode((request, self.timeout)), self.timeout)
        if needs_restart:
            self.stop()
        if isinstance(answer, CallFailed):
            raise answer
        return answer

    def begin(self) -> None:
        """Forgets the output of earlier cases."""
        if self._channel is not None:
            self._server.log.clear()

    def call(self, call: Call) -> Reply:
        return self._ask(call)

    def known_fault(self, failure: Failure) -> str:
        try:
            return self._ask(failure)
        except CallFailed:
            return ""  # a list of known faults that is itself broken excuses nothing
