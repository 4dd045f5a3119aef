"""Messages between two processes that take turns to speak.

Every backend call crosses one twice, so a small message costs one system call at each end.
`multiprocessing.connection` takes 1.7 times as long for one. It also cannot time out in the middle
of a message, and takes whatever a kernel writes to the wrong descriptor for a message's length.
"""

import copyreg
import io
import os
import pickle
import select
import socket
import struct
from array import array as packed
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from opcheck.tensors.ragged import Array

_HEADER = struct.Struct("<4sQ")
_MARK = b"opck"
_SMALL = 1 << 16
_TICK = struct.pack("ll", 0, 250_000)  # a timeval
MAX_DESCRIPTORS = 64  # with one message
_DESCRIPTOR_SPACE = socket.CMSG_SPACE(MAX_DESCRIPTORS * packed("i").itemsize)
_CLOSE_ON_EXEC = getattr(socket, "MSG_CMSG_CLOEXEC", 0)
_CODES = {np.dtype(code): code for code in "dfelihbB?"}


class Garbled(OSError):
    """What arrived is no message."""


def reduce_array(array: Array) -> Any:
    """NumPy's own way pickles the dtype as an object, which takes longer than a small array."""
    if array.nbytes > _SMALL or (code := _CODES.get(array.dtype)) is None:
        return array.__reduce_ex__(5)
    return np.ndarray, (array.shape, code, bytearray(array.tobytes()))


class _Pickler(pickle.Pickler):
    dispatch_table = copyreg.dispatch_table | {np.ndarray: reduce_array}


def encode(message: Any) -> bytes:
    stream = io.BytesIO()
    _Pickler(stream, 5).dump(message)
    return stream.getvalue()


def close_all(descriptors: Iterable[int]) -> None:
    for descriptor in descriptors:
        os.close(descriptor)


class Channel:
    """Raises EOFError or OSError once the other end is gone.

    While it waits it calls `on_wait` four times a second, which gives up by raising.
    """

    def __init__(self, end: socket.socket, on_wait: Callable[[], None] | None = None) -> None:
        self.socket, self._on_wait = end, on_wait or (lambda: None)
        self._start = memoryview(bytearray(_SMALL))  # kept, since a worker poisons each allocation
        end.setblocking(True)
        end.set_inheritable(False)
        for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO) if on_wait else ():
            end.setsockopt(socket.SOL_SOCKET, option, _TICK)

    def fileno(self) -> int:
        return self.socket.fileno()

    def close(self) -> None:
        self.socket.close()

    def poll(self, seconds: float) -> bool:
        """Whether a message, or the end, comes within this time."""
        poller = select.poll()
        poller.register(self, select.POLLIN)
        return bool(poller.poll(1000 * seconds))

    def send(self, message: Any) -> None:
        self.send_bytes(encode(message))

    def receive(self) -> Any:
        return pickle.loads(self.receive_bytes())

    def send_bytes(self, body: bytes, descriptors: Sequence[int] = ()) -> None:
        """The other process gets its own duplicates of the open files in `descriptors`."""
        header = _HEADER.pack(_MARK, len(body))
        if descriptors:
            rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, packed("i", descriptors))]
            header = header[self._patiently(self.socket.sendmsg, [header], rights) :]
        part: bytes | memoryview
        for part in (header + body,) if len(body) < _SMALL else (header, body):
            while (sent := self._patiently(self.socket.send, part)) < len(part):
                part = memoryview(part)[sent:]

    def receive_bytes(self) -> bytes:
        return self.receive_with_descriptors()[0]

    def receive_with_descriptors(self) -> tuple[bytes, list[int]]:
        """The caller must close them."""
        count, rights, *_ = self._patiently(
            self.socket.recvmsg_into, [self._start], _DESCRIPTOR_SPACE, _CLOSE_ON_EXEC
        )
        descriptors = packed("i", rights[0][2]).tolist() if rights else []
        try:
            return self._complete(self._start[:count]), descriptors
        except BaseException:
            close_all(descriptors)
            raise

    def _complete(self, start: memoryview) -> bytes:
        if not start:
            raise EOFError
        mark, size = _HEADER.unpack_from(start) if len(start) >= _HEADER.size else (b"", 0)
        parts = [bytes(start[_HEADER.size :])]
        if mark != _MARK or (missing := size - len(parts[0])) < 0:
            raise Garbled
        while missing:
            if not (count := self._patiently(self.socket.recv_into, self._start[:missing])):
                raise EOFError
            parts.append(bytes(self._start[:count]))
            missing -= count
        return b"".join(parts)

    def _patiently(self, transfer: Callable[..., Any], *arguments: Any) -> Any:
        while True:
            try:
                return transfer(*arguments)
            except BlockingIOError:
                pass
            self._on_wait()
