"""Writes a set of new files: all of them or none, and never over another."""

import os
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from opcheck.errors import Diagnostic, UsageError
from opcheck.scaffold.schemas import schema_text

# The first line of a written YAML file points editors at these copies, which need no network.
SCHEMAS = {kind: Path("schemas", f"opcheck-{kind}.json") for kind in ("spec", "case")}


def schema_comment(kind: str, file: Path) -> str:
    return f"# yaml-language-server: $schema={os.path.relpath(SCHEMAS[kind], file.parent)}\n"


def require_free(*paths: Path) -> None:
    if taken := [path for path in paths if os.path.lexists(path)]:
        text = "it exists already, so nothing was written; choose another name"
        raise UsageError(*(Diagnostic(str(path), 0, text) for path in taken))


@dataclass(frozen=True)
class Scaffold:
    files: dict[Path, str]
    command: str  # the one that runs them
    notes: list[str] = field(default_factory=list)

    def write(self) -> list[Path]:
        """Also the schemas that the files point at, where they are missing. Raises UsageError."""
        require_free(*self.files)
        files = dict(self.files)
        for kind, path in SCHEMAS.items():
            if not os.path.lexists(path) and any(path.name in text for text in self.files.values()):
                files[path] = schema_text(kind)
        with ExitStack() as undo:
            for path, text in files.items():
                _create(path, text, undo)
            undo.pop_all()
        return list(files)


def _create(path: Path, text: str, undo: ExitStack) -> None:
    try:
        for folder in reversed(path.parents):
            if not os.path.lexists(folder):
                folder.mkdir()
                undo.callback(folder.rmdir)
        with path.open("x", encoding="utf-8") as stream:
            undo.callback(path.unlink)
            stream.write(text)
    except OSError as error:
        text = f"cannot be written: {error.strerror}; no file was kept"
        raise UsageError(Diagnostic(str(path), 0, text)) from None
