"""Records a script, which runs as `python script.py` would run it."""

import builtins
import os
import sys
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from opcheck.record.session import record


class _Failed(BaseException):
    """Tells the recording that the script did not reach its end."""


def record_script(folder: Path, values: bool, script: str, args: Sequence[str]) -> int:
    """The exit status."""
    try:
        with record(folder, values) as coverage:
            if status := _run(script, args):
                raise _Failed
    except _Failed:
        return status
    return 0 if coverage.calls else 2


def _run(script: str, args: Sequence[str]) -> int:
    # runpy would change argv[0], and take `__main__` away before the script's exit handlers run.
    path, module = Path(script).absolute(), ModuleType("__main__")
    loader = SourceFileLoader("__main__", str(path))
    vars(module).update(
        __file__=str(path), __loader__=loader, __cached__=None, __builtins__=builtins
    )
    sys.modules["__main__"], sys.argv = module, [script, *args]
    if not sys.flags.safe_path:
        sys.path[0] = os.fspath(path.resolve().parent)
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return request.code or 0
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        own_frames = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(own_frames), own_frames)
        return 130 if isinstance(error, KeyboardInterrupt) else 1
    return 0
