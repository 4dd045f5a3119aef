"""A lane's guard: a process that ends it when the parent is gone, or a reference is stuck.

A thread could do neither while native code holds the interpreter.
"""

import os
import select
import signal
import time
from typing import NoReturn

GRACE_SECONDS = 3
STUCK = signal.SIGVTALRM  # what a stuck lane is killed by, for the parent to recognise
_ASK, _ANSWER = signal.SIGUSR1, b"\0"


def post_guard(lifeline: int, *foreign: int) -> int:
    """Returns its process id. `lifeline` closes however the parent ends."""
    heard, told = os.pipe()
    lane = os.getpid()
    if (pid := os.fork()) == 0:
        for descriptor in foreign:
            os.close(descriptor)
        _guard(lane, lifeline, heard)
    os.close(heard)
    os.set_blocking(told, False)
    # The number of each signal is written at once; a handler runs only when Python code can.
    signal.set_wakeup_fd(told, warn_on_full_buffer=False)
    signal.signal(_ASK, lambda *_: os.write(told, _ANSWER))
    return pid


def _guard(lane: int, lifeline: int, heard: int) -> NoReturn:
    try:
        patience = None
        while lifeline not in (ready := select.select([lifeline, heard], [], [], patience)[0]):
            signals = os.read(heard, 256) if ready else b""
            if not ready:
                os.kill(lane, STUCK)
            if not ready or _ANSWER in signals:
                patience = None
            elif signal.SIGALRM in signals:  # a reference's time is up
                os.kill(lane, _ASK)
                patience = GRACE_SECONDS
        os.kill(lane, signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
    finally:
        os.killpg(0, signal.SIGKILL)
        os._exit(1)
