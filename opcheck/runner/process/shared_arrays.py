"""Calls and replies whose large arrays lie in shared memory, and are named by handle.

A handle is a position in the list of segments that go with a call; the reply may add to that list.
A segment is found again by its content. So an input is written once for all the calls of a case,
and a result that repeats an earlier one bit for bit takes no more memory.

The job process alone decides how long a segment lives. A worker gets the segments anew with each
call, so nothing has to be repaired when it is replaced.
"""

import copyreg
import io
import pickle
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from opcheck.runner.process.channel import MAX_DESCRIPTORS, reduce_array
from opcheck.runner.process.segment import Segment, bytes_of
from opcheck.tensors.ragged import Array

LARGE_BYTES = 1 << 18  # from here on, shared memory is faster than the socket


def _shared_array(*_: Any) -> Array:
    """The name under which a handle is pickled. `_Unpickler` puts its own function in its place."""
    raise pickle.UnpicklingError("an array in shared memory came without its segment")


class _Unpickler(pickle.Unpickler):
    resolve: Callable[..., Array]

    def find_class(self, module: str, name: str) -> Any:
        is_handle = (module, name) == (__name__, _shared_array.__name__)
        return self.resolve if is_handle else super().find_class(module, name)


class _SharedArrays:
    def __init__(self) -> None:
        self.segments: list[Segment] = []
        self._reducers = copyreg.dispatch_table | {np.ndarray: self._reduce}

    def _handle(self, array: Array) -> int | None:
        """None if the array has to go through the socket."""
        if array.nbytes < LARGE_BYTES or array.dtype.hasobject:
            return None
        content = bytes_of(array)
        for handle, segment in enumerate(self.segments):
            if segment.holds(content):
                return handle
        if len(self.segments) == MAX_DESCRIPTORS:
            return None
        self.segments.append(Segment.of(content))
        return len(self.segments) - 1

    def _reduce(self, array: Array) -> Any:
        if (handle := self._handle(array)) is None:
            return reduce_array(array)
        return _shared_array, (handle, array.shape, array.dtype)

    def _resolve(self, handle: int, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
        return self.segments[handle].array(shape, dtype, is_writable=True)

    def _encode(self, message: Any) -> bytes:
        pickler = pickle.Pickler(stream := io.BytesIO(), 5)
        pickler.dispatch_table = self._reducers
        pickler.dump(message)
        return stream.getvalue()

    def decode(self, body: bytes, descriptors: list[int]) -> Any:
        self.segments += map(Segment, descriptors)
        if not self.segments:
            return pickle.loads(body)
        unpickler = _Unpickler(io.BytesIO(body))
        unpickler.resolve = self._resolve
        return unpickler.load()


class JobArrays(_SharedArrays):
    """The job process's side. A segment lives while an array with its content does, at most."""

    def __init__(self) -> None:
        super().__init__()
        self._users: list[tuple[Segment, weakref.ref[Array]]] = []
        self._results: weakref.WeakValueDictionary[Any, Array] = weakref.WeakValueDictionary()

    def encode(self, request: Any) -> tuple[bytes, list[int]]:
        if self.segments:
            self._users = [(segment, user) for segment, user in self._users if user() is not None]
            self.segments = list(dict.fromkeys(segment for segment, _ in self._users))
        return self._encode(request), [segment.descriptor for segment in self.segments]

    def clear(self) -> None:
        if self.segments:
            self.segments, self._users = [], []
            self._results.clear()

    def _handle(self, array: Array) -> int | None:
        if (handle := super()._handle(array)) is not None:
            self._users.append((self.segments[handle], weakref.ref(array)))
        return handle

    def _resolve(self, handle: int, shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
        """Equal results are one array, which is therefore read-only."""
        segment = self.segments[handle]
        if (array := self._results.get((segment, shape, dtype))) is None:
            self._results[segment, shape, dtype] = array = segment.array(shape, dtype, False)
            self._users.append((segment, weakref.ref(array)))
        return array


class WorkerArrays(_SharedArrays):
    """The worker's side. It has segments only from the start of a call to its reply."""

    def decode(self, body: bytes, descriptors: list[int]) -> Any:
        self._given = len(descriptors)
        return super().decode(body, descriptors)

    def copy_out(self, array: Array) -> Array:
        """A copy. A large one is made in the place from which the job process will read it."""
        if (handle := self._handle(array)) is None:
            return array.copy()
        return self._resolve(handle, array.shape, array.dtype)

    def encode(self, reply: Any) -> tuple[bytes, list[int]]:
        """The descriptors stay open until `clear`."""
        return self._encode(reply), [each.descriptor for each in self.segments[self._given :]]

    def clear(self) -> None:
        self.segments = []
