"""Starts a fresh Python process with a socket to it, and says how one ended.

`multiprocessing` will not do: it starts nothing from a daemonic process such as a Dask worker,
and it imports the user's main script again.
"""

import fcntl
import gc
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from typing import IO

_SHOWN_BYTES = 4000
_READ_BYTES = 4 * _SHOWN_BYTES
_KEPT_BYTES = 1 << 20
# Of faulthandler's dump, only the user's own frames say anything.
_NOISE = (
    "/opcheck/interface/execut",
    "/opcheck/runner/",
    'File "<string>"',
    "Extension modules:",
)
# One core each, unless the user says otherwise: `-j` is how a run takes more.
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
# Imports make objects that all stay, and collecting among them only takes time.
_START = (
    "import gc, sys; gc.set_threshold(50_000); sys.path[:] = sys.argv[3:];"
    "import importlib, socket;"
    "importlib.import_module(sys.argv[1]).main(socket.socket(fileno=int(sys.argv[2])))"
)


class Log:
    """Where a process's output goes. It is shown only if the process dies."""

    def __init__(self) -> None:
        self.file: IO[bytes] = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        # Or a writer would go on from where it was, after `clear`.
        fcntl.fcntl(self.file, fcntl.F_SETFL, os.O_APPEND)

    @property
    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size

    def clear(self) -> None:
        if self.size:
            self.file.truncate(0)

    def trim(self) -> None:
        """Keeps a process that prints without end from filling the disk."""
        if self.size > _KEPT_BYTES:
            end = self._end()
            self.clear()
            self.file.write(end)

    def tail(self) -> str:
        lines = self._end().decode(errors="replace").splitlines()
        said = (line for line in lines if not any(each in line for each in _NOISE))
        return "\n".join(said).strip()[-_SHOWN_BYTES:]

    def _end(self) -> bytes:
        return os.pread(self.file.fileno(), _READ_BYTES, max(0, self.size - _READ_BYTES))


def spawn(
    module: str, log: Log, environment: Mapping[str, str], own_group: bool = False
) -> tuple[subprocess.Popen[bytes], socket.socket]:
    """Runs `module.main(socket)`. With its own group, its input closes when this process ends."""
    ours, theirs = socket.socketpair()
    python = [sys.executable, "-u", "-X", "faulthandler", "-c", _START]
    with theirs:
        process = subprocess.Popen(
            [*python, module, str(theirs.fileno()), *sys.path],
            stdin=subprocess.PIPE if own_group else subprocess.DEVNULL,
            stdout=log.file,
            stderr=log.file,
            pass_fds=[theirs.fileno()],
            env={**_ONE_THREAD, **os.environ, **environment},
            start_new_session=own_group,
        )
    return process, ours


def settle() -> None:
    """Called in a child after its imports: from now on it collects, but only what comes later."""
    gc.freeze()
    gc.set_threshold(5000)


def ending(status: int) -> str:
    """How a process ended, from its return code."""
    if status >= 0:
        return f"exited with status {status}"
    names = {each.value: each.name for each in signal.Signals}
    return f"was killed by {names.get(-status, f'signal {-status}')} ({signal.strsignal(-status)})"
