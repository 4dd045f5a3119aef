"""Runs work that may crash, spin or eat memory in a fork, which inherits all that is cached."""

import faulthandler
import os
import resource
import signal
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")
R = TypeVar("R")


def map_in_fork(function: Callable[[T], R], items: Sequence[T], memory: int) -> Iterator[R | None]:
    """None for an item that kills the process; the next gets a fresh one.

    Each may take `memory` bytes more than the process had before it.
    """
    done = 0
    while done < len(items):
        ours, theirs = Pipe(duplex=False)
        if (pid := os.fork()) == 0:
            _serve(function, items[done:], theirs, memory)
        theirs.close()
        try:
            with suppress(EOFError):
                while done < len(items):
                    if isinstance(outcome := ours.recv(), RuntimeError):
                        raise outcome
                    done += 1
                    yield outcome
        finally:
            ours.close()
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        if done < len(items):
            done += 1
            yield None


def _serve(function: Any, items: Sequence[Any], connection: Connection, memory: int) -> NoReturn:
    try:
        # Or the job process's watchdog would take this process's signals for its own.
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        faulthandler.disable()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for item in items:
            _limit_memory(memory)
            connection.send(function(item))
    except MemoryError:
        pass
    except Exception:
        connection.send(RuntimeError(traceback.format_exc(limit=-6)))
    finally:
        os._exit(0)


def _limit_memory(more: int) -> None:
    """Only Linux tells the size of a process, or keeps to a limit on it."""
    with suppress(OSError, ValueError):
        size = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, (size + more, hard))


@contextmanager
def time_limit(computing: float, waiting: float) -> Iterator[None]:
    """Kills the process after so many seconds of CPU time, or of any, in native code too."""
    handler = signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, computing)
    signal.setitimer(signal.ITIMER_REAL, waiting)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
