"""What a runner answers in one folder: `outputs.safetensors`, or else `error.json`."""

import json
import os
import stat
from dataclasses import dataclass, field
from pathlib import Path

from opcheck.errors import shown
from opcheck.exchange.tensor_files import read_arrays, read_metadata
from opcheck.tensors.ragged import Array

OUTPUTS, ERROR = "outputs.safetensors", "error.json"
SPARE_BYTES = 1 << 20  # for a header, or for the whole of error.json
_REFUSALS = ("unsupported", "error")


class BadReply(Exception):
    """The runner has not kept to the protocol."""


@dataclass(frozen=True)
class RunnerReply:
    arrays: dict[str, Array] = field(default_factory=dict)
    metadata: dict[str, str] = field(default_factory=dict)
    refusal: str = ""  # "unsupported" or "error"
    reason: str = ""


def has_reply(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (OUTPUTS, ERROR))


def read_reply(folder: Path, most_bytes: int, place: str = "") -> RunnerReply:
    """`place` goes before a file's name in messages. Raises BadReply."""
    names = [name for name in (OUTPUTS, ERROR) if os.path.lexists(folder / name)]
    if not names:
        raise BadReply(f"there is no reply: neither {place}{OUTPUTS} nor {ERROR} was written")
    if len(names) > 1:
        raise BadReply(f"there are two replies, {place}{OUTPUTS} and {ERROR}; keep the newer")
    path = folder / names[0]
    try:
        if path.name == ERROR:
            return _refusal(_within(path, SPARE_BYTES).read_bytes())
        return RunnerReply(read_arrays(_within(path, most_bytes)), read_metadata(path))
    except OSError as error:
        raise BadReply(f"{place}{path.name} cannot be read: {error.strerror or error}") from None
    except ValueError as error:
        raise BadReply(f"{place}{path.name} {error}") from None


def _within(path: Path, most_bytes: int) -> Path:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("is not a regular file")
    if status.st_size > most_bytes:
        raise ValueError(f"has {status.st_size:,} bytes, far too many for this call")
    return path


def _refusal(content: bytes) -> RunnerReply:
    try:
        said = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not whole JSON ({error})") from None
    kinds = [kind for kind in _REFUSALS if kind in said] if isinstance(said, dict) else []
    if len(kinds) != 1 or not isinstance(reason := said[kinds[0]], str):
        wanted = '{"unsupported": "why"} or {"error": "why"}'
        raise ValueError(f"must hold {wanted}, but holds {shown(said)}")
    return RunnerReply(
        refusal=kinds[0], reason=reason[:2000].strip() or "the runner gives no reason"
    )
