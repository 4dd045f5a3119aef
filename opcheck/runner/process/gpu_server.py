"""One worker for each GPU and backend, which serves the calls of many job processes in turn.

The GPU then works for one job process while the others compute expected results, and holds only one
context. The server owns the workers and times each call from its own start, so a call that waits
for its turn is not blamed for another's crash or hang.
"""

import pickle
import socket
from contextlib import suppress
from selectors import EVENT_READ, DefaultSelector
from typing import Any, NoReturn, Protocol

from opcheck.interface.calls import CallFailed, Description
from opcheck.interface.sources import BackendSource
from opcheck.runner.process.channel import Channel, close_all, encode
from opcheck.runner.process.worker_process import WorkerProcess


class Owner(Protocol):
    def process(self, source: BackendSource, name: str, timeout: float) -> WorkerProcess: ...


def serve_gpu(owner: Owner, listener: socket.socket) -> NoReturn:
    """A job that never ends. Each message on `listener` brings the socket of a job process."""
    selector = DefaultSelector()
    selector.register(listener, EVENT_READ)
    last = None
    while True:
        for key, _ in selector.select():
            if (client := key.data) is None:
                if not (descriptors := socket.recv_fds(listener, 1, 1)[1]):
                    raise EOFError
                client = Channel(socket.socket(fileno=descriptors[0]))
                selector.register(client, EVENT_READ, client)
                continue
            try:
                _serve_one(owner, client, is_another=client is not last)
            except (EOFError, OSError):
                selector.unregister(client)
                client.close()
            last = client


def _serve_one(owner: Owner, client: Channel, is_another: bool) -> None:
    message, given = client.receive_with_descriptors()
    source, name, timeout, request, is_new_case = pickle.loads(message)
    answer: bytes | Description | CallFailed
    returned: list[int] = []
    try:
        process = owner.process(source, name, timeout)
        if is_another or is_new_case:
            process.clear_log()
        answer, returned = (
            process.exchange(request, given) if request else (process.description, [])
        )
    except CallFailed as failed_call:
        answer = failed_call
    try:
        client.send_bytes(encode(answer), returned)
    finally:
        close_all([*given, *returned])


class GpuClient:
    """A job process's way to its server, which runs the backends with these names."""

    def __init__(self, end: socket.socket) -> None:
        self.channel = Channel(end)
        self.caller, self.backends = self.channel.receive()


class SharedWorker:
    """A Connection through the server. Raises CallFailed if the backend cannot be set up."""

    def __init__(self, client: GpuClient, source: BackendSource, name: str, timeout: float) -> None:
        self._channel, self._source, self._name = client.channel, source, name
        self.timeout, self._is_new_case = timeout, False
        self.description: Description = self.exchange(b"", [])[0]

    def exchange(self, request: bytes, descriptors: list[int]) -> tuple[Any, list[int]]:
        message = encode((self._source, self._name, self.timeout, request, self._is_new_case))
        self._is_new_case = False
        with suppress(EOFError, OSError):
            self._channel.send_bytes(message, descriptors)
            body, descriptors = self._channel.receive_with_descriptors()
            if isinstance(answer := pickle.loads(body), CallFailed):
                raise answer
            return answer, descriptors
        raise CallFailed("crash", "the process that serves the GPU has ended")

    def clear_log(self) -> None:
        self._is_new_case = True
