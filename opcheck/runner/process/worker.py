"""The life of a worker: one call at a time, so that its death has one call to blame."""

import faulthandler
import os
import signal
import sys
import time
import traceback
from typing import Any, NoReturn

from opcheck.interface.backend import Backend
from opcheck.interface.calls import Call, CallFailed, Failure
from opcheck.interface.executor import Executor
from opcheck.interface.sources import BackendSource
from opcheck.runner.process.channel import Channel
from opcheck.runner.process.heap import poison_allocations
from opcheck.runner.process.loading import blame, threads
from opcheck.runner.process.shared_arrays import WorkerArrays

SHOW_STACK = signal.SIGUSR2
RESTART = b"!"  # after a pickled answer, which ends with a full stop: this worker must be replaced
_STRAGGLER_SECONDS = 0.5  # after one call
_PATIENCE_SECONDS = 1.0  # in a worker's whole life


def serve(source: BackendSource, backend: Backend, channel: Channel) -> NoReturn:
    status = 1
    try:
        faulthandler.register(SHOW_STACK, file=2)
        try:
            executor = Executor(backend)
        except Exception as error:
            channel.send(blame(source, error))
        else:
            channel.send(executor.description)
            _take_calls(executor, channel)
    except SystemExit as leaving:
        if isinstance(leaving.code, int | None):
            status = (leaving.code or 0) & 0xFF
        else:
            print(leaving.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)


def _take_calls(executor: Executor, channel: Channel) -> None:
    pid, stragglers, arrays = os.getpid(), _LeftoverThreads(), WorkerArrays()
    executor.backend.copy_out = arrays.copy_out
    poison_allocations()
    while True:
        request, executor.caller, timeout = arrays.decode(*channel.receive_with_descriptors())
        latest = time.monotonic() + timeout / 2  # waiting must not make a call time out
        answer = _answer(executor, request)
        if os.getpid() != pid:
            return  # the kernel forked, and its child has come back too
        stragglers.wait_for(latest)
        body, descriptors = arrays.encode(answer)
        del request, answer
        channel.send_bytes(body + RESTART * executor.needs_restart, descriptors)
        arrays.clear()


def _answer(executor: Executor, request: Call | Failure | None) -> Any:
    if request is None:
        return executor.release()
    if isinstance(request, Failure):
        return executor.known_fault(request)
    try:
        return executor.call(request)
    except CallFailed as failed_call:
        failed_call.__context__ = None  # with the traceback, it would keep the kernel's tensors
        return failed_call.with_traceback(None)


class _LeftoverThreads:
    """Threads that a kernel leaves running. If one crashes, that is its call's doing."""

    def __init__(self) -> None:
        self._usual, self._patience = threads(), _PATIENCE_SECONDS

    def wait_for(self, latest: float) -> None:
        if self._patience <= 0 or threads() <= self._usual:
            return
        started = time.monotonic()
        deadline = min(started + _STRAGGLER_SECONDS, latest)
        while (count := threads()) > self._usual and time.monotonic() < deadline:
            time.sleep(0.0005)
        self._usual = max(count, self._usual)  # those that stay are a pool
        self._patience -= time.monotonic() - started
