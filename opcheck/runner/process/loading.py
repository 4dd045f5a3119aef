"""Runs the code that constructs backends and sets them up, whatever that code then does."""

import os
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from opcheck.interface.backend import Backend, Unavailable
from opcheck.interface.executor import summarise
from opcheck.interface.sources import BackendSource


@dataclass(frozen=True)
class Loaded:
    names: list[str] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)  # from a variable to its backend
    forks: bool = False
    unavailable: str = ""
    diagnostic: str = ""


def load(source: BackendSource) -> tuple[Loaded, dict[str, Backend]]:
    try:
        module, backends = source.run()
    except Unavailable as reason:
        return Loaded(unavailable=str(reason) or "unavailable"), {}
    except (Exception, SystemExit) as error:
        return Loaded(diagnostic=blame(source, error)), {}
    names = [backend.name for backend in backends]
    if twice := next((name for name in names if names.count(name) > 1), None):
        return Loaded(diagnostic=f"it constructs two backends named {twice!r}; rename one"), {}
    variables = {k: v for k, v in vars(module).items() if isinstance(v, Backend)}
    attributes = {variable: backend.name for variable, backend in variables.items()}
    everything = {backend.name: backend for backend in (*variables.values(), *backends)}
    return Loaded(names, attributes, _can_fork()), everything


def blame(source: BackendSource, error: BaseException) -> str:
    """An exception in a line, with its place in the user's file."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == source.module]
    return f"line {frames[-1].lineno}: {summarise(error)}" if frames else summarise(error)


def threads() -> int:
    """How many this process has, native ones included; 0 where the system does not tell."""
    try:
        return os.stat("/proc/self/task").st_nlink - 2  # noqa: PTH116
    except OSError:
        return 0


def _can_fork() -> bool:
    """Not once there are threads, which a fork loses, or a GPU is open, which it spoils."""
    if threads() != 1:
        return False
    opened = (str(each.resolve()) for each in Path("/proc/self/fd").iterdir())
    return not any(each.startswith(("/dev/nvidia", "/dev/kfd", "/dev/dxg")) for each in opened)
