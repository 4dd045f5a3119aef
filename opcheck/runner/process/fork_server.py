"""The process that loads a program of backends, and forks a worker for each of them.

Loading torch takes seconds and a fork takes milliseconds, so a crash costs little. The fork server
never holds an expected result, so neither does the memory that a kernel finds uninitialised.
"""

import os
import signal
import socket
import sys
import time

from opcheck.interface.backend import Backend
from opcheck.interface.sources import BackendSource
from opcheck.runner.process.channel import Channel
from opcheck.runner.process.child import settle
from opcheck.runner.process.heap import restore_environment
from opcheck.runner.process.loading import load
from opcheck.runner.process.worker import serve


def main(end: socket.socket) -> None:
    control = Channel(end)
    source = control.receive()
    del sys.argv[1:]
    restore_environment()
    sys.breakpointhook = _no_debugger
    loaded, backends = load(source)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # or how a worker ended could not be told
    settle()
    workers: set[int] = set()
    try:
        control.send(loaded)
        while True:
            order, argument = control.receive()
            if order == "start":
                workers.add(pid := _start(control, source, backends[argument], loaded.forks))
                control.send(pid)
            elif order == "has ended":
                control.send(
                    bool(os.waitid(os.P_PID, argument, os.WEXITED | os.WNOHANG | os.WNOWAIT))
                )
            else:
                workers.remove(argument)
                control.send(_reap(argument))
    except (EOFError, OSError):
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        os._exit(0)


def _no_debugger(*_: object, **__: object) -> None:
    raise RuntimeError("breakpoint() has no terminal in a worker; add --in-process")


def _start(control: Channel, source: BackendSource, backend: Backend, forks: bool) -> int:
    """A fork server that cannot fork becomes the worker itself."""
    control.send("ready")
    if not (descriptors := socket.recv_fds(control.socket, 1, 1)[1]):
        raise EOFError
    with socket.socket(fileno=descriptors[0]) as end:
        if not forks:
            control.send(os.getpid())
        if not forks or (pid := os.fork()) == 0:
            control.close()
            serve(source, backend, Channel(end))
    return pid


def _reap(pid: int) -> int:
    """A worker that has closed its channel gets a moment to finish dying, for its true status."""
    for _ in range(500):
        if (ended := os.waitpid(pid, os.WNOHANG))[0]:
            return os.waitstatus_to_exitcode(ended[1])
        time.sleep(0.002)
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
