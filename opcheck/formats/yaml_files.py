"""Finds the YAML files that a path stands for."""

import errno
import os
import stat
from pathlib import Path

from opcheck.errors import Diagnostic, UsageError, closest

SUFFIXES = (".yaml", ".yml")


def yaml_files(path: Path) -> list[Path]:
    """A file itself, or those below a folder. Raises UsageError."""
    try:
        return _below(path) if stat.S_ISDIR(path.stat().st_mode) else [path]
    except OSError as error:
        text = _missing(path) if error.errno == errno.ENOENT else error.strerror
        raise UsageError(Diagnostic(str(error.filename), 0, text or "")) from None


def _below(folder: Path) -> list[Path]:
    """Raises OSError for a folder that cannot be listed, whose cases would be missed."""

    def fail(error: OSError) -> None:
        raise error

    found, visited = [], set()
    for root, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        if (real := os.path.realpath(root)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        visible = (Path(root, name) for name in names if not name.startswith("."))
        found += [path for path in visible if path.suffix.lower() in SUFFIXES]
    return sorted(found)


def _missing(path: Path) -> str:
    others = [each.name for each in path.parent.glob("*")]
    close = closest(path.name, others)
    return "no such file or folder" + (f"; did you mean {path.parent / close}?" if close else "")
