"""What is wrong with a user's input: the place, the cause and how to fix it."""

import reprlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

KeyPath: TypeAlias = tuple[str | int, ...]  # the keys and indices that lead to a value in a file
Problem: TypeAlias = tuple[KeyPath, str]

_MOST_CHOICES = 24
_LISTED_KINDS = ("op", "family")

SPLIT_AT_COMMA = (
    "an expression has an unmatched bracket; YAML splits one at its commas, so quote it, "
    'as in "max(A, B)"'
)


@dataclass(frozen=True, order=True)
class Diagnostic:
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return f"{where}: {self.text}" if where else self.text


class UsageError(Exception):
    """The run cannot be what was asked. Shown without a traceback; the exit status is 2."""

    def __init__(self, *diagnostics: Diagnostic | str) -> None:
        super().__init__(*diagnostics)
        found = (Diagnostic("", 0, each) if isinstance(each, str) else each for each in diagnostics)
        self.diagnostics = sorted(dict.fromkeys(found), key=lambda each: (each.file, each.line))

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Untrustworthy(Exception):
    """A reference cannot say what is right. The text follows "the reference NAME"."""


class InvalidEntry(Exception):
    """Mistakes inside one spec or case, each with its place there, before lines are known."""

    def __init__(self, *found: Problem) -> None:
        super().__init__(*found)
        self.found = found

    def __str__(self) -> str:
        return "; ".join(text for _, text in self.found)


def unknown(kind: str, name: object, known: Iterable[object]) -> str:
    """Says that a name is unknown, and what may have been meant."""
    choices = {each if isinstance(each, str) else shown(each): each for each in known}
    if (close := closest(name, choices)) is not None:
        return f"unknown {kind} {shown(name)}; did you mean {shown(choices[close])}?"
    if not choices:
        return f"unknown {kind} {shown(name)}; there are none here, so remove it"
    is_long = len(choices) > _MOST_CHOICES
    if is_long and kind in _LISTED_KINDS:
        return f"unknown {kind} {shown(name)}; `opcheck list` shows all {len(choices)}"
    first = ", ".join([*choices][:_MOST_CHOICES])
    return f"unknown {kind} {shown(name)}; choose from {first}" + ", ..." * is_long


def closest(name: object, known: Iterable[str]) -> str | None:
    """The known name of which this may be a misspelling."""
    from difflib import get_close_matches

    text, names = (name if isinstance(name, str) else shown(name))[:200], list(known)
    if alike := [each for each in names if _folded(each) == _folded(text)]:
        return alike[0]
    close = get_close_matches(text, names, 1) or get_close_matches(text.lower(), names, 1)
    return close[0] if close else None


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()


class _AsYaml(reprlib.Repr):
    def repr1(self, x: object, level: int) -> str:
        if x is None or isinstance(x, bool):
            return "null" if x is None else str(x).lower()
        if isinstance(x, list | tuple):
            return self.repr_list(list(x), level)
        return self.repr_dict(x, level) if isinstance(x, dict) else super().repr1(x, level)


def shown(value: object) -> str:
    """A user's value as a message quotes it: short, however large it is."""
    writer = _AsYaml()
    writer.maxlevel, writer.maxlist, writer.maxstring = 3, 12, 100
    text = writer.repr(value)
    return text if len(text) <= 120 else f"{text[:117]}..."


def is_unbalanced(text: str) -> bool:
    """Whether this may be a piece of an unquoted expression that YAML has cut at a comma."""
    return text.count("(") != text.count(")") and "'" not in text and '"' not in text
