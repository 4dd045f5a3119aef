"""Makes a worker's uninitialised memory read as NaN.

Left alone it holds zeros, or what the last call computed, and either may be the right answer for
an element that a kernel forgets to write.
"""

import ctypes
import math
import platform

import numpy as np

from opcheck.interface.calls import Call
from opcheck.tensors.dtypes import numpy_dtype
from opcheck.tensors.ragged import values_of

_M_PERTURB = -6
_NAN_FILL = 0x100  # not zero, which is off; `malloc` fills with the low byte's complement
_CACHED_BYTES = 1040
_CACHED_BLOCKS = 16  # of one size: seven in NumPy's cache and seven in glibc's


def poison_allocations() -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_PERTURB, _NAN_FILL)


def poison_small_blocks(call: Call) -> None:
    """These are handed out again as they were freed, so fill those that results would get."""
    metas = filter(None, call.outputs.values())
    sizes = {math.prod(meta.shape) * numpy_dtype(meta.dtype).itemsize for meta in metas}
    if call.wrt:
        sizes |= {values_of(tensor).nbytes for tensor in call.inputs.values()}
    for size in sizes:
        if 0 < size <= _CACHED_BYTES:
            poison = np.frombuffer(b"\xff" * size, np.uint8)
            held = [poison.copy() for _ in range(_CACHED_BLOCKS)]
            held.clear()
