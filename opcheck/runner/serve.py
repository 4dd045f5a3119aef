"""The life of a worker: one call at a time, so that its death has one call to blame."""

import faulthandler
import os
import signal
import sys
import time
import traceback
from typing import Any, NoReturn

from opcheck.backends.backend import Backend
from opcheck.backends.calls import Call, Failure, Stopped
from opcheck.backends.execute import Executor
from opcheck.backends.origin import Program
from opcheck.runner.channel import Channel
from opcheck.runner.heap import poison_allocations, poison_small_blocks
from opcheck.runner.loading import blame, threads

SHOW_STACK = signal.SIGUSR2
_STRAGGLER_SECONDS = 0.5


def serve(program: Program, backend: Backend, channel: Channel) -> NoReturn:
    status = 1
    try:
        faulthandler.register(SHOW_STACK, file=2)
        try:
            executor = Executor(backend)
        except Exception as error:
            channel.send(blame(program, error))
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
    pid, usual = os.getpid(), threads()
    poison_allocations()
    while True:
        answer = _answer(executor, channel.receive())
        if os.getpid() != pid:
            return  # the kernel forked, and its child has come back too
        if usual and threads() > usual and not _outlast_stragglers(usual):
            usual = 0  # they are a pool, which is there to stay
        channel.send((answer, executor.spoilt))


def _answer(executor: Executor, request: Call | Failure) -> Any:
    if isinstance(request, Failure):
        return executor.known_fault(request)
    if request.is_first:  # these come after another form's calls on the same case
        poison_small_blocks(request)
    try:
        return executor.call(request)
    except Stopped as stopped:
        return stopped


def _outlast_stragglers(usual: int) -> bool:
    """Waits for threads that a kernel left running: if one crashes, that is this call's doing."""
    deadline = time.monotonic() + _STRAGGLER_SECONDS
    while threads() > usual:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.0005)
    return True
