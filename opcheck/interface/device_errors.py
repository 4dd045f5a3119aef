"""Tells a device's own errors from a kernel's refusal of a call."""

import re

from opcheck.interface.backend import Backend
from opcheck.interface.calls import CallFailed

# In the words of CUDA, HIP and SYCL, and as the names of their error codes.
_FAULT = re.compile(
    r"illegal.?(memory access|address|instruction)|misaligned.?address|device.side assert"
    r"|launch.?(failure|failed|timed out|timeout)|hardware.?stack.?error|memory access fault"
    r"|invalid.?(program counter|address.?space)|uncorrectable|_STATUS_EXECUTION_FAILED"
    r"|device.?lost|cuda_?error_?assert",
    re.IGNORECASE,
)
_OUT_OF_MEMORY = re.compile(
    r"out.?of.?(device.?)?memory|_STATUS_ALLOC_FAILED|ErrorMemoryAllocation", re.IGNORECASE
)


class DeviceFault(CallFailed):
    """The call broke the device. That is no refusal, even of an invalid call."""


class OutOfDeviceMemory(CallFailed):
    """It says nothing about the kernel: the device may be small, or busy with other work."""


def is_device_fault(backend: Backend, error: Exception) -> bool:
    """The default `is_fatal` errs towards a new worker: a proper refusal may mention CUDA too."""
    has_own_rule = type(backend).is_fatal is not Backend.is_fatal
    return bool(_FAULT.search(str(error))) or (has_own_rule and backend.is_fatal(error))


def is_out_of_memory(error: Exception) -> bool:
    """The host's MemoryError does not count."""
    text = f"{type(error).__name__} {error}"
    return type(error) is not MemoryError and bool(_OUT_OF_MEMORY.search(text))
