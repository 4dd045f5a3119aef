"""The process that loads a program of backends, and forks a worker for each of them.

Loading torch takes seconds and a fork takes milliseconds, so a crash costs little. The host never
holds an expected result, so neither does the memory that a kernel finds uninitialised.
"""

import os
import signal
import sys
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from pathlib import Path

from opcheck.backends.backend import Backend, Unavailable
from opcheck.backends.calls import Call, Stopped
from opcheck.backends.execute import Executor, summarise
from opcheck.backends.origin import Program


@dataclass(frozen=True)
class Loaded:
    names: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)  # from a variable to its backend
    forks: bool = False
    unavailable: str = ""
    mistake: str = ""


def load(program: Program) -> tuple[Loaded, dict[str, Backend]]:
    try:
        module, backends = program.run()
    except Unavailable as reason:
        return Loaded(unavailable=str(reason) or "unavailable"), {}
    except Exception as error:
        return Loaded(mistake=blame(program, error)), {}
    names = [backend.name for backend in backends]
    if twice := next((name for name in names if names.count(name) > 1), None):
        return Loaded(mistake=f"it constructs two backends named {twice!r}; rename one"), {}
    variables = {k: v for k, v in vars(module).items() if isinstance(v, Backend)}
    attributes = {variable: backend.name for variable, backend in variables.items()}
    everything = {backend.name: backend for backend in (*variables.values(), *backends)}
    return Loaded(names, attributes, _can_fork()), everything


def blame(program: Program, error: Exception) -> str:
    """An exception in a line, with its place in the user's file."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == program.module]
    return f"line {frames[-1].lineno}: {summarise(error)}" if frames else summarise(error)


def _can_fork() -> bool:
    """Not once there are threads, which a fork loses, or a GPU is open, which it spoils."""
    process = Path("/proc/self")
    if not process.exists() or len(list((process / "task").iterdir())) > 1:
        return False
    return not any("nvidia" in str(each.resolve()) for each in (process / "fd").iterdir())


def main(control: Connection) -> None:
    os.set_inheritable(control.fileno(), False)
    program = control.recv()
    del sys.argv[1:]
    loaded, backends = load(program)
    control.send(loaded)
    workers: set[int] = set()
    try:
        while True:
            order, subject = control.recv()
            if order == "reap":
                workers.remove(subject)
                control.send(_reap(subject))
                continue
            connection = Connection(recv_handle(control))
            os.set_inheritable(connection.fileno(), False)
            if not loaded.forks:
                control.send(os.getpid())
                _serve(program, backends[subject], connection)
            elif (pid := os.fork()) == 0:
                control.close()
                _serve(program, backends[subject], connection)
            connection.close()
            workers.add(pid)
            control.send(pid)
    except (EOFError, OSError):
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        os._exit(0)


def _reap(pid: int) -> int:
    """A worker that has closed its connection gets a moment to finish dying, for its true status."""
    for _ in range(200):
        if (ended := os.waitpid(pid, os.WNOHANG))[0]:
            return os.waitstatus_to_exitcode(ended[1])
        time.sleep(0.005)
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _serve(program: Program, backend: Backend, connection: Connection) -> None:
    """The life of a worker: one call at a time, so that its death has one call to blame."""
    status = 0
    try:
        try:
            executor = Executor(backend)
        except Exception as error:
            connection.send(blame(program, error))
            return
        connection.send(executor.description)
        with suppress(EOFError):
            while True:
                request = connection.recv()
                try:
                    is_call = isinstance(request, Call)
                    answer = executor.call(request) if is_call else executor.known_fault(request)
                except Stopped as stopped:
                    answer = stopped  # type: ignore[assignment]
                connection.send((answer, executor.spoilt))
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    except BaseException:
        traceback.print_exc()
        status = 1
    finally:
        os._exit(status)
