"""When a signal may interrupt a command: not before it can report, nor while it cleans up."""

import atexit
import math
import signal
import time

_REPEAT_SECONDS = 4.0  # an impatient second Ctrl-C; `timeout` sends its signal twice, too
_ENDING_SECONDS = 30.0

_ignored_until = 0.0
_is_pending = False


def postpone_interrupts() -> None:
    """From now on Ctrl-C and SIGTERM raise KeyboardInterrupt, but not before `allow_interrupts`."""
    global _ignored_until, _is_pending
    _ignored_until, _is_pending = math.inf, False
    # CI cancels a job with SIGTERM, and a shell starts a background one with SIGINT ignored.
    signals = [signal.SIGINT, signal.SIGTERM]
    signals += [signal.SIGHUP] if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN else []
    for each in signals:
        signal.signal(each, _interrupt)
        atexit.register(signal.signal, each, signal.SIG_IGN)  # to keep the exit status


def allow_interrupts() -> None:
    global _ignored_until
    _ignored_until = 0.0
    if _is_pending:
        _interrupt()


def protect_ending() -> None:
    """What is left is to end processes and write reports, which no signal should cut short."""
    global _ignored_until
    _ignored_until = time.monotonic() + _ENDING_SECONDS


def _interrupt(*_: object) -> None:
    global _ignored_until, _is_pending
    _is_pending = _ignored_until == math.inf
    if time.monotonic() >= _ignored_until:
        _ignored_until = time.monotonic() + _REPEAT_SECONDS
        raise KeyboardInterrupt
