"""Finds and reads the table `[tool.opcheck]`."""

import os
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from opcheck.errors import Diagnostic, UsageError

_MENTION = re.compile(r"^[^#\n]*\btool[\s\"'.]+opcheck\b|^\s*\[tool\]", re.MULTILINE)


@dataclass(frozen=True)
class Pyproject:
    path: Path
    text: str
    table: dict[str, Any]

    def diagnostic(self, key: str, text: str, section: str = "") -> Diagnostic:
        header = re.search(rf"\[tool\.opcheck{re.escape(section and f'.{section}')}\]", self.text)
        spelling = rf"^[ \t]*(\[.*\.)?[\"']?{re.escape(key)}[\"']?[ \t]*[=\]]"
        found = re.compile(spelling, re.MULTILINE).search(
            self.text, header.start() if header else 0
        )
        line = self.text.count("\n", 0, found.start()) + 1 if found else 0
        return Diagnostic(os.path.relpath(self.path), line, text)

    def place(self, path: str) -> str:
        """A path that is written in the file, as one would type it in the working folder."""
        typed = Path(path).expanduser()
        return str(typed) if typed.is_absolute() else os.path.relpath(self.path.parent / typed)


def find_pyproject() -> Pyproject | None:
    """The nearest that has the table, up to the top of the repository. Raises UsageError."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if found := _read(folder / "pyproject.toml"):
            return found
        if (folder / ".git").exists():
            break
    return None


def _read(path: Path) -> Pyproject | None:
    name = os.path.relpath(path)
    try:
        text = path.read_text("utf-8-sig")
        # A file that has nothing for opcheck may be as broken as it likes.
        tools = tomllib.loads(text).get("tool", {}) if _MENTION.search(text) else {}
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UsageError(Diagnostic(name, 0, f"cannot read it: {error.strerror}")) from None
    except UnicodeDecodeError:
        raise UsageError(Diagnostic(name, 0, "it is not UTF-8, which TOML must be")) from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(Diagnostic(name, 0, f"it is not valid TOML: {error}")) from None
    if not isinstance(table := tools.get("opcheck"), dict | None):
        raise UsageError(Diagnostic(name, 0, "tool.opcheck must be a table; write [tool.opcheck]"))
    return None if table is None else Pyproject(path, text, table)
