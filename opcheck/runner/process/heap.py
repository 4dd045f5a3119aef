"""Makes a worker's uninitialised memory read as NaN.

Left alone it holds zeros, or what the last call computed, and either may be the right answer for
an element that a kernel forgets to write. glibc can fill every block that it hands out. But glibc
and NumPy each keep small freed blocks in a cache, which is not filled, so both caches are bypassed.
"""

import ctypes
import os
import platform
from typing import Any

from numpy._core import _multiarray_umath  # type: ignore[attr-defined]

_TUNABLES = "GLIBC_TUNABLES"
# No cache of small blocks; and huge pages, without which filling a large block is mostly faults.
_OUR_TUNABLES = "glibc.malloc.tcache_count=0:glibc.malloc.hugetlb=1:"
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_PERTURB = -1, -3, -6
_NAN_FILL = 0x100  # not zero, which is off; `malloc` fills with the low byte's complement
_MAPPED_BYTES = 4 << 20  # a block this large goes back to the system when freed, and is not wiped
_SET_HANDLER, _GET_HANDLER = 304, 305  # places in NumPy's C API, which are stable
_HANDLER_NAME = b"mem_handler"


class _Handler(ctypes.Structure):
    """NumPy's `PyDataMem_Handler`."""

    _fields_ = (
        ("name", ctypes.c_char * 127),
        ("version", ctypes.c_uint8),
        *((name, ctypes.c_void_p) for name in ("context", "malloc", "calloc", "realloc", "free")),
    )


_handler = _Handler()  # NumPy keeps a pointer to it


def fork_server_environment() -> dict[str, str]:
    """glibc reads these settings only when a program starts. The user's come last, and win."""
    return {_TUNABLES: _OUR_TUNABLES + os.environ.get(_TUNABLES, "")}


def restore_environment() -> None:
    """So that a compiler which a kernel starts runs as usual."""
    if own := os.environ.pop(_TUNABLES, "").removeprefix(_OUR_TUNABLES):
        os.environ[_TUNABLES] = own


def poison_allocations() -> None:
    if platform.libc_ver()[0] != "glibc":
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_PERTURB, _NAN_FILL)
    libc.mallopt(_M_MMAP_THRESHOLD, _MAPPED_BYTES)
    libc.mallopt(_M_TRIM_THRESHOLD, 4 * _MAPPED_BYTES)
    _bypass_numpys_cache(libc)


def _bypass_numpys_cache(libc: ctypes.CDLL) -> None:
    """Installs NumPy's own allocator again, with another `malloc(context, size)`.

    With a null context, the C library's `realloc` is just that function.
    """
    pointer, anything, text = ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p
    opened = _function(("PyCapsule_GetPointer", ctypes.pythonapi), pointer, anything, text)
    capsule = _function(("PyCapsule_New", ctypes.pythonapi), anything, pointer, text, pointer)
    api = ctypes.cast(opened(_multiarray_umath._ARRAY_API, None), ctypes.POINTER(pointer))
    usual = opened(_function(api[_GET_HANDLER], anything)(), _HANDLER_NAME)
    ctypes.memmove(ctypes.byref(_handler), usual, ctypes.sizeof(_Handler))
    _handler.context, _handler.malloc = None, ctypes.cast(libc.realloc, pointer)
    ours = capsule(ctypes.addressof(_handler), _HANDLER_NAME, None)
    _function(api[_SET_HANDLER], anything, anything)(ours)


def _function(place: Any, *signature: Any) -> Any:
    """A function of Python's or NumPy's C API. The result's type comes first."""
    return ctypes.PYFUNCTYPE(*signature)(place)
