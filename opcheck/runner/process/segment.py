"""The bytes of one large array, in shared memory that no process can change.

On Linux this is a memfd, which takes no room in /dev/shm. It has no name, so it is freed as soon as
the last process closes it, or dies.
"""

import fcntl
import mmap
import os
import sys
import tempfile
from typing import Any

import numpy as np

from opcheck.tensors.ragged import Array

_CHUNK = 1 << 18


def bytes_of(array: Array) -> memoryview:
    """In C order; without a copy, if that is the array's order."""
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


class Segment:
    """Owns its descriptor, and closes it when it is dropped. A mapped array may outlive it."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def __del__(self) -> None:
        os.close(self.descriptor)

    @classmethod
    def of(cls, content: memoryview) -> "Segment":
        if sys.platform == "linux":
            segment = cls(os.memfd_create("opcheck", os.MFD_CLOEXEC | os.MFD_ALLOW_SEALING))
        else:
            with tempfile.TemporaryFile() as file:
                segment = cls(os.dup(file.fileno()))
        while content:
            content = content[os.write(segment.descriptor, content) :]
        if sys.platform == "linux":
            seals = fcntl.F_SEAL_WRITE | fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_GROW
            fcntl.fcntl(segment.descriptor, fcntl.F_ADD_SEALS, seals)
        return segment

    def holds(self, content: memoryview) -> bool:
        if os.fstat(self.descriptor).st_size != len(content):
            return False
        chunk = bytearray(_CHUNK)
        for start in range(0, len(content), _CHUNK):
            del chunk[os.preadv(self.descriptor, [chunk], start) :]
            if chunk != content[start : start + _CHUNK]:
                return False
        return True

    def array(self, shape: tuple[int, ...], dtype: np.dtype[Any], is_writable: bool) -> Array:
        """What is written to it stays in this one array."""
        access = mmap.PROT_READ | (mmap.PROT_WRITE if is_writable else 0)
        return np.ndarray(shape, dtype, mmap.mmap(self.descriptor, 0, mmap.MAP_PRIVATE, access))
