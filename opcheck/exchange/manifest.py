"""`export.json`: what an export holds, so that `verify` can make the same calls again."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from opcheck.errors import Diagnostic, UsageError
from opcheck.results import Selection

MANIFEST, CALLS = "export.json", "calls"


class ExportedFile(BaseModel):
    op: str
    file: str  # where it was; empty for a bundled one, which is not copied
    cases: list[str]  # the ids of those that were exported
    answered: list[str] = []  # those whose known answers were left out of the copy
    sha256: str = ""  # of the file, if there are such


class ExportedCall(BaseModel):
    case: str
    dtype: str
    digest: str


class Manifest(BaseModel):
    format: Literal[1] = 1
    version: str  # of opcheck
    seed: int
    max_elements: int
    selection: Selection
    fingerprint: str
    left_out: list[str]
    sampled: list[str]
    bundled_ops: list[str]
    families: dict[str, str]
    specs: dict[str, str]  # the file of each op that the project declares
    case_files: list[ExportedFile]  # number N is copied to cases/N.yaml
    calls: list[ExportedCall]  # number N is in calls/N/

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(self.model_dump(), indent=1) + "\n", "ascii")


def call_folder(folder: Path, number: int) -> Path:
    return folder / CALLS / str(number)


def read_manifest(folder: Path) -> Manifest:
    """Raises UsageError."""
    path = folder / MANIFEST
    try:
        data = json.loads(path.read_bytes())
        if isinstance(data, dict) and type(number := data.get("format")) is int and number > 1:
            text = f"it has format {number}, which needs a newer opcheck"
        else:
            return Manifest.model_validate(data)
    except (FileNotFoundError, NotADirectoryError):
        state = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        text = f"{state}; give the whole folder that `opcheck export` wrote"
        raise UsageError(Diagnostic(str(folder), 0, text)) from None
    except OSError as error:
        text = f"cannot be read: {error.strerror}"
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        text = f"it is not as `opcheck export` wrote it ({place}: {first['msg']})"
    except (ValueError, RecursionError) as error:
        text = f"it is not whole JSON ({error}); copy it again"
    raise UsageError(Diagnostic(str(path), 0, text))
