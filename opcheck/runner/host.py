"""The process that loads a program of backends, and forks a worker for each of them.

Loading torch takes seconds and a fork takes milliseconds, so a crash costs little. The host never
holds an expected result, so neither does the memory that a kernel finds uninitialised.
"""

import os
import signal
import socket
import sys
import time

from opcheck.backends.backend import Backend
from opcheck.backends.origin import Program
from opcheck.runner.channel import Channel
from opcheck.runner.child import settle
from opcheck.runner.loading import load
from opcheck.runner.serve import serve


def main(end: socket.socket) -> None:
    control = Channel(end)
    program = control.receive()
    del sys.argv[1:]
    sys.breakpointhook = _no_debugger
    loaded, backends = load(program)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # or how a worker ended could not be told
    settle()
    workers: set[int] = set()
    try:
        control.send(loaded)
        while True:
            order, subject = control.receive()
            if order == "start":
                workers.add(pid := _start(control, program, backends[subject], loaded.forks))
                control.send(pid)
            elif order == "has ended":
                control.send(
                    bool(os.waitid(os.P_PID, subject, os.WEXITED | os.WNOHANG | os.WNOWAIT))
                )
            else:
                workers.remove(subject)
                control.send(_reap(subject))
    except (EOFError, OSError):
        for pid in workers:
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        os._exit(0)


def _no_debugger(*_: object, **__: object) -> None:
    raise RuntimeError("breakpoint() has no terminal in a worker; add --in-process")


def _start(control: Channel, program: Program, backend: Backend, forks: bool) -> int:
    """A host that cannot fork becomes the worker itself."""
    control.send("ready")
    if not (descriptors := socket.recv_fds(control.socket, 1, 1)[1]):
        raise EOFError
    with socket.socket(fileno=descriptors[0]) as end:
        if not forks:
            control.send(os.getpid())
        if not forks or (pid := os.fork()) == 0:
            control.close()
            serve(program, backend, Channel(end))
    return pid


def _reap(pid: int) -> int:
    """A worker that has closed its channel gets a moment to finish dying, for its true status."""
    for _ in range(500):
        if (ended := os.waitpid(pid, os.WNOHANG))[0]:
            return os.waitstatus_to_exitcode(ended[1])
        time.sleep(0.002)
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
