"""Runs jobs on a backend that lives in the caller's process, and leaves that process as it was."""

import contextlib
import math
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from opcheck import __version__
from opcheck.api.settings import name_of_function
from opcheck.errors import UsageError
from opcheck.interface.backend import Backend, constructed
from opcheck.interface.sources import BackendRef, BackendSource
from opcheck.results import DEFAULT_FORM, REFERENCE, Report, Selection, now
from opcheck.runner.process.workers import InProcess, Target, Workers

J = TypeVar("J")
R = TypeVar("R")
NO_TIMEOUT = math.inf  # so that no signal handler is set, and a debugger may wait


def backend_for(
    kernel: Callable[..., Any], device: Any, strided: bool | None, **options: Any
) -> Backend:
    """One with no kernel yet, named like the function. With no device it takes NumPy arrays."""
    name = name_of_function(kernel)
    name = "kernel" if name in ("", "lambda", REFERENCE) else name
    options |= {} if strided is None else {"strided": strided}
    if device is None:
        backend = Backend(name, **options)
    else:
        from opcheck.api.torch_side import backend_on

        backend = backend_on(name, device, **options)
    constructed.remove(backend)  # it is nobody's to find, and must not keep the kernel alive
    return backend


def register(
    backend: Backend,
    op: str,
    kernel: Callable[..., Any],
    vjp: Callable[..., Any] | None,
    options: dict[str, Any],
) -> None:
    """The keywords of a call speak for both passes."""
    backend.kernel(op, DEFAULT_FORM, **options)(kernel)
    if vjp is not None:
        both = {name: options[name] for name in ("compute", "overwrites") if name in options}
        backend.vjp(op, DEFAULT_FORM, **both)(vjp)


@cache
def _bundled(source: BackendSource, name: str) -> InProcess:
    """torch's own kernels, which propose the gradients of a kernel that has no float64."""
    from opcheck.backends.torch.precision import full_precision

    with full_precision():
        return InProcess(getattr(import_module(source.module), name))


class CallerPool(Workers):
    """A pool of one backend, and its own workers."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(in_process=True)
        try:
            self._executor = InProcess(backend)
        except Exception as error:
            raise UsageError(f"setting up {backend.name} failed: {error}") from error
        self.target = Target(
            BackendRef(backend.name, BackendSource("__main__")), self._executor.description
        )

    def get(self, source: BackendSource, name: str, timeout: float) -> InProcess:
        return self._executor if source == self.target.ref.source else _bundled(source, name)

    def probe(self, refs: Sequence[BackendRef], timeout: float) -> Callable[[], list[Target]]:
        return lambda: [self.target]

    def map(
        self, function: Callable[[Workers, J], R], jobs: Iterable[J], on_wait: object = None
    ) -> Iterator[tuple[J, R]]:
        return ((job, function(self, job)) for job in jobs)


@contextlib.contextmanager
def recording(call: str, selection: Selection, seed: int) -> Iterator[Report]:
    """An empty report to fill. Afterwards the process's global state is as it was before."""
    record = Report(call=call, seed=seed, version=__version__, selection=selection, started=now())
    started = time.perf_counter()
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.chdir(Path.cwd()))
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        if "torch" in sys.modules:
            from opcheck.api.torch_side import own_state

            stack.enter_context(own_state())
        yield record
    record.seconds = round(time.perf_counter() - started, 2)
