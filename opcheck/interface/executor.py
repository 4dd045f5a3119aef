"""Makes calls on a backend that lives in this process."""

import gc
import math
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from opcheck.interface import execution
from opcheck.interface.backend import Backend, Unavailable, Unsupported
from opcheck.interface.calls import Call, CallFailed, Description, Failure, Reply
from opcheck.interface.device_errors import (
    DeviceFault,
    OutOfDeviceMemory,
    is_device_fault,
    is_out_of_memory,
)
from opcheck.interface.execution import Execution
from opcheck.interface.known_faults import Claim
from opcheck.tensors.dtypes import numpy_dtype
from opcheck.tensors.ragged import values_of

T = TypeVar("T")

_OWN_FILES = (
    __file__,
    execution.__file__,
    f"{Path(__file__).parents[1]}/api/",
)


def summarise(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".strip().removesuffix(":")[:2000]


def trace(error: BaseException) -> str:
    """The traceback, from the first frame that is not opcheck's own."""
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_code.co_filename.startswith(_OWN_FILES):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames, limit=-8))[-4000:]


class Executor:
    """A BackendClient without a process boundary."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.needs_restart = False  # a device error has made this process unfit for more calls
        self.caller = 0  # whose calls come next, where several take turns
        self._held: dict[int, list[Execution]] = {}  # by caller
        try:
            backend.start()
            self.description = backend.describe()
        except Unavailable as reason:
            self.description = Description(backend.name, unavailable=str(reason) or "unavailable")

    def call(self, call: Call) -> Reply:
        if call.is_first and call.cotangents is None:
            self.release()
        try:
            return self._call(call)
        except OutOfDeviceMemory:
            if not any(self._held.values()):
                raise
        self._held.clear()  # what opcheck itself holds must not be what fills the device
        gc.collect()  # the exception's traceback holds tensors too
        return self._call(call)

    def release(self) -> None:
        """Drops the results that are held for the caller's case."""
        self._held.pop(self.caller, None)

    def _call(self, call: Call) -> Reply:
        held = self._held.get(self.caller, [])
        try:
            current = Execution(self.backend, call, self._user_code)
            reply = current.run()
            reply.held = [each.export() for each in held] if call.show_held else []
        except CallFailed:
            raise
        except Exception as error:
            message = f"around the kernel, opcheck met {summarise(error)}"
            raise self._device_failure(error) or CallFailed(
                "error", message, trace(error)
            ) from None
        if call.is_first:
            self._held[self.caller] = [*held, current]
        return reply

    def known_fault(self, failure: Failure) -> list[Claim]:
        claims = self.backend.claims(failure)
        self.needs_restart |= any(claim.corrupts for claim in claims)
        return claims

    def _user_code(self, call: Call, function: Callable[[], T]) -> T:
        self.backend.poison_free_memory(_result_sizes(call))
        try:
            result = function()
        except Exception as error:
            raise self._device_failure(error) or _refusal(error) from None
        try:
            self.backend.synchronize()
        except Exception as error:
            if self.backend.is_fatal(error) and not is_out_of_memory(error):
                raise self._fault(summarise(error), error) from None
            raise self._device_failure(error) or _refusal(error) from None  # a lazy runtime's
        return result

    def _device_failure(self, error: Exception) -> CallFailed | None:
        """What the device has to do with an exception, if anything."""
        if not isinstance(error, Unsupported | NotImplementedError):
            if is_device_fault(self.backend, error) and not is_out_of_memory(error):
                return self._fault(summarise(error), error)
            self.needs_restart |= self.backend.is_fatal(error) and not is_out_of_memory(error)
        try:
            self.backend.synchronize()  # or the next call would be blamed for what this one began
        except Exception as later:
            message = f"{summarise(error)}\nand then the device reported {summarise(later)}"
            return self._fault(message, error)
        if is_out_of_memory(error):
            message = f"the device ran out of memory: {summarise(error)[:300]}"
            return OutOfDeviceMemory("unsupported", message)
        return None

    def _fault(self, message: str, error: Exception) -> DeviceFault:
        self.needs_restart = True
        return DeviceFault("error", message, trace(error))


def _refusal(error: Exception) -> CallFailed:
    if isinstance(error, Unsupported | NotImplementedError):
        reason = str(error) if isinstance(error, Unsupported) else summarise(error)
        return CallFailed("unsupported", reason[:500] or "the kernel says so")
    classes = tuple(each.__name__ for each in type(error).__mro__)
    return CallFailed("error", summarise(error), trace(error), classes)


def _result_sizes(call: Call) -> Iterator[int]:
    """In bytes: of the outputs, and of the gradients if any are asked for."""
    for meta in filter(None, call.outputs.values()):
        yield math.prod(meta.shape) * numpy_dtype(meta.dtype).itemsize
    if call.wrt:
        yield from (values_of(tensor).nbytes for tensor in call.inputs.values())
