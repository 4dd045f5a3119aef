"""The process of one backend. It is timed, and restarted whenever it dies."""

import os
import pickle
import signal
import time
from contextlib import suppress

from opcheck.interface.calls import CallFailed, Description
from opcheck.interface.sources import BackendSource
from opcheck.runner.process.channel import Channel, Garbled
from opcheck.runner.process.child import ending
from opcheck.runner.process.fork_server_proxy import START_SECONDS, ForkServers
from opcheck.runner.process.worker import RESTART, SHOW_STACK

_STACK_SECONDS = 0.1


class WorkerProcess:
    """Raises CallFailed if the backend cannot be set up."""

    def __init__(
        self, servers: ForkServers, source: BackendSource, name: str, timeout: float
    ) -> None:
        self.timeout = timeout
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
            started = pickle.loads(self._exchange(b"", [], max(self.timeout, START_SECONDS))[0])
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
        self._channel = None
        self._servers.retire(self._server)
        return status, log

    def _on_wait(self) -> None:
        self._server.log.trim()
        if self._server.has_ended(self._pid):  # a child of its own may hold the channel open
            raise EOFError
        if time.monotonic() > self._deadline:
            raise TimeoutError

    def _exchange(
        self, request: bytes, descriptors: list[int], timeout: float
    ) -> tuple[bytes, list[int]]:
        assert self._channel is not None
        self._deadline = time.monotonic() + timeout
        try:
            if request:
                self._channel.send_bytes(request, descriptors)
            return self._channel.receive_with_descriptors()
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

    def exchange(self, request: bytes, descriptors: list[int]) -> tuple[bytes, list[int]]:
        """The worker's answer. Raises CallFailed."""
        if self._channel is None and (reason := self._start().unavailable):
            self.stop()
            raise CallFailed("error", f"the backend did not come back: {reason}")
        answer, descriptors = self._exchange(request, descriptors, self.timeout)
        if answer.endswith(RESTART):
            self.stop()
        return answer, descriptors

    def clear_log(self) -> None:
        if self._channel is not None:
            self._server.log.clear()
