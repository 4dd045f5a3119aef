"""A script that ends a live runner, and all that it has started, when its standard input closes.

That happens however opcheck ends, even by SIGKILL. Usage: watchdog.py RUNNER_PID FOLDER
"""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path


def _processes_of(leader: int) -> set[int]:
    """The processes of the leader's session and their descendants, where /proc lists them."""
    parents, found = {}, set()
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, ValueError):
            _, parent, _, session = (path / "stat").read_bytes().rpartition(b")")[2].split()[:4]
            parents[int(path.name)] = int(parent)
            if int(session) == leader:
                found.add(int(path.name))
    while children := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= children
    return found


def main(leader: int, folder: str) -> None:
    sys.stdin.buffer.read()
    for pid in (-leader, *_processes_of(leader)):
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
