"""What a baseline remembers: each known failure, and each pass with its grade."""

import os
from dataclasses import dataclass, field
from typing import NamedTuple

from opcheck.baseline.severity import Severity
from opcheck.interface.sources import is_file
from opcheck.results import Result, Status


class Key(NamedTuple):
    """`Result.key`, with names."""

    op: str
    case: str
    backend: str
    form: str
    dtype: str
    check: str

    @property
    def id(self) -> str:
        return f"{self.op}/{self.case}"

    @property
    def trial(self) -> tuple[str, ...]:
        """One kernel on one case in one dtype, whatever the check."""
        return self[:5]


def key_of(result: Result) -> Key:
    return Key._make(result.key)


class KnownFailure(NamedTuple):
    status: Status
    reason: str = ""
    link: str = ""


@dataclass
class Baseline:
    failures: dict[Key, KnownFailure] = field(default_factory=dict)
    measured: dict[Key, Severity | None] = field(default_factory=dict)  # None: any is known
    passes: dict[Key, bool] = field(default_factory=dict)  # true for the tight grade
    files: dict[str, str] = field(default_factory=dict)  # by case id; none for a bundled case
    sources: dict[str, str] = field(default_factory=dict)  # what `-b` was given, by backend
    bundled_on_request: bool = False  # its bundled cases ran beside the project's own


def portable(source: str) -> str:
    """One spelling of what `-b` was given, which holds in every checkout."""
    return os.path.relpath(source) if is_file(source) else source
