"""Makes calls on a backend that lives in this process."""

import contextlib
import traceback
from collections.abc import Iterator

from opcheck.interface import execution
from opcheck.interface.backend import Backend, Unavailable, Unsupported
from opcheck.interface.calls import Call, CallFailed, Description, Failure, Reply
from opcheck.interface.execution import Execution

_OWN_FILES = (__file__, execution.__file__, contextlib.__file__)


def summarise(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".strip().removesuffix(":")[:2000]


def trace(error: BaseException) -> str:
    """The traceback, from the first frame that is not opcheck's own."""
    frames = error.__traceback__
    while frames and frames.tb_next and frames.tb_frame.f_code.co_filename in _OWN_FILES:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames, limit=-8))[-4000:]


class Executor:
    """A Callee without a process boundary."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.needs_restart = False  # a device error has made this process unfit for more calls
        self._held: list[Execution] = []
        try:
            backend.start()
            self.description = backend.describe()
        except Unavailable as reason:
            self.description = Description(backend.name, unavailable=str(reason) or "unavailable")

    def call(self, call: Call) -> Reply:
        if call.is_first and call.cotangents is None:
            self._held.clear()
        try:
            current = Execution(self.backend, call, self.user_code)
            reply = current.run()
            reply.held = [each.export() for each in self._held] if call.show_held else []
        except CallFailed:
            raise
        except Exception as error:
            self.needs_restart |= self.backend.is_fatal(error)
            message = f"around the kernel, opcheck met {summarise(error)}"
            raise CallFailed("error", message, trace(error)) from None
        self._held += [current] if call.is_first else []
        return reply

    def known_fault(self, failure: Failure) -> str:
        fault = next((each for each in self.backend.known_faults if each.explains(failure)), None)
        self.needs_restart |= fault is not None and fault.corrupts
        return str(fault or "")

    @contextlib.contextmanager
    def user_code(self) -> Iterator[None]:
        try:
            yield
            self.backend.synchronize()
        except (Unsupported, NotImplementedError) as error:
            reason = str(error) if isinstance(error, Unsupported) else summarise(error)
            raise CallFailed("unsupported", reason[:500] or "the kernel says so") from None
        except Exception as error:
            self.needs_restart |= self.backend.is_fatal(error)
            classes = tuple(each.__name__ for each in type(error).__mro__)
            raise CallFailed("error", summarise(error), trace(error), classes) from None
