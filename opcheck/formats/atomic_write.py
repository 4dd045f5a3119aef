"""Replaces a file in one step, so that a reader finds the old content or the new."""

import os
import secrets
import shutil
from pathlib import Path

from opcheck.errors import Diagnostic, UsageError


def require_writable(path: Path) -> None:
    """Makes the file's folder, and raises UsageError if `replace` could not write there."""
    try:
        if path.is_dir():
            raise _unwritable(path, "it is a folder; name a file")
        if path.exists() and not os.access(path, os.W_OK):
            raise _unwritable(path, "it is read-only")
        if not _is_stream(path):
            temporary = _temporary(path)
            temporary.parent.mkdir(parents=True, exist_ok=True)
            temporary.touch(exist_ok=False)
            temporary.unlink()
    except FileExistsError as error:
        raise _unwritable(path, f"{error.filename} is not a folder") from None
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def replace(path: Path, text: str) -> None:
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                stream.write(text.encode())
        else:
            _swap(path, text.encode())
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def _swap(path: Path, content: bytes) -> None:
    temporary = _temporary(path)
    try:
        with temporary.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(os.path.realpath(path))
    finally:
        temporary.unlink(missing_ok=True)


def _temporary(path: Path) -> Path:
    """Beside the real file: a rename cannot cross file systems, and must not replace a link."""
    return Path(os.path.realpath(path)).with_name(f".opcheck-{secrets.token_hex(8)}")


def _is_stream(path: Path) -> bool:
    """`/dev/stdout` counts even where it leads to a file, which the shell holds open."""
    return (path.exists() and not path.is_file()) or str(path.parent) in ("/dev", "/dev/fd")


def _unwritable(path: Path, cause: str | None) -> UsageError:
    return UsageError(Diagnostic(str(path), 0, f"cannot be written: {cause}"))
