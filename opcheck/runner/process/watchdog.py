"""A process that ends a job process when the parent is gone, or when a reference is stuck.

A thread could do neither while native code holds the interpreter.
"""

import os
import select
import signal
import time
from typing import NoReturn

GRACE_SECONDS = 3
STUCK = signal.SIGVTALRM  # what a stuck job process is killed by, for the parent to recognise
_ASK, _ANSWER = signal.SIGUSR1, b"\0"


def start_watchdog(lifeline: int, *foreign: int) -> int:
    """Returns its process id. `lifeline` closes however the parent ends."""
    read_end, write_end = os.pipe()
    process = os.getpid()
    if (pid := os.fork()) == 0:
        for descriptor in foreign:
            os.close(descriptor)
        _watch(process, lifeline, read_end)
    os.close(read_end)
    os.set_blocking(write_end, False)
    # The number of each signal is written at once; a handler runs only when Python code can.
    signal.set_wakeup_fd(write_end, warn_on_full_buffer=False)
    signal.signal(_ASK, lambda *_: os.write(write_end, _ANSWER))
    return pid


def _watch(process: int, lifeline: int, read_end: int) -> NoReturn:
    try:
        patience = None
        while lifeline not in (ready := select.select([lifeline, read_end], [], [], patience)[0]):
            signals = os.read(read_end, 256) if ready else b""
            if not ready:
                os.kill(process, STUCK)
            if not ready or _ANSWER in signals:
                patience = None
            elif signal.SIGALRM in signals:  # a reference's time is up
                os.kill(process, _ASK)
                patience = GRACE_SECONDS
        os.kill(process, signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
    finally:
        os.killpg(0, signal.SIGKILL)
        os._exit(1)
