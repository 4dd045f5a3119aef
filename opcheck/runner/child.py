"""Starts a fresh Python process with a connection to it, and says how one ended.

`multiprocessing` will not do: it starts nothing from a daemonic process such as a Dask worker,
and it imports the user's main script again.
"""

import fcntl
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import IO

_LOG_BYTES = 4000
# One core each, unless the user says otherwise: `-j` is how a run takes more.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_START = (
    "import sys; sys.path[:] = sys.argv[3:]; from importlib import import_module;"
    "from multiprocessing.connection import Connection;"
    "import_module(sys.argv[1]).main(Connection(int(sys.argv[2])))"
)


class Log:
    """Where a process's output goes. It is shown only if the process dies."""

    def __init__(self) -> None:
        self.file: IO[bytes] = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        # Or a writer would go on from where it was, after `clear`.
        fcntl.fcntl(self.file, fcntl.F_SETFL, os.O_APPEND)

    def clear(self) -> None:
        self.file.truncate(0)

    def tail(self) -> str:
        size = os.fstat(self.file.fileno()).st_size
        text = os.pread(self.file.fileno(), 4 * _LOG_BYTES, max(0, size - 4 * _LOG_BYTES))
        lines = text.decode(errors="replace").splitlines()
        # Of faulthandler's dump, only the user's own frames say anything.
        own = (
            "/opcheck/backends/execute.py",
            "/opcheck/runner/",
            'File "<string>"',
            "Extension modules:",
        )
        return "\n".join(s for s in lines if not any(each in s for each in own)).strip()[
            -_LOG_BYTES:
        ]


def spawn(
    module: str, log: Log, environment: Mapping[str, str], own_group: bool = False
) -> tuple[subprocess.Popen[bytes], Connection]:
    """Runs `module.main(connection)`. Its standard input closes when this process ends."""
    ours, theirs = Pipe()
    with theirs:
        process = subprocess.Popen(
            [
                sys.executable,
                "-u",
                "-X",
                "faulthandler",
                "-c",
                _START,
                module,
                str(theirs.fileno()),
                *sys.path,
            ],
            stdin=subprocess.PIPE if own_group else subprocess.DEVNULL,
            stdout=log.file,
            stderr=log.file,
            pass_fds=[theirs.fileno()],
            env={**_ONE_THREAD, **os.environ, **environment},
            start_new_session=own_group,
        )
    return process, ours


def ending(status: int) -> str:
    """How a process ended, from its return code."""
    if status >= 0:
        return f"exited with status {status}"
    names = {each.value: each.name for each in signal.Signals}
    return f"was killed by {names.get(-status, f'signal {-status}')} ({signal.strsignal(-status)})"
