"""What is wrong with a user's input: the place, the cause and the mend."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeAlias

Place: TypeAlias = tuple[str | int, ...]  # the keys and indices that lead to a value in a file


@dataclass(frozen=True, order=True)
class Mistake:
    file: str
    line: int
    text: str

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return f"{where}: {self.text}" if where else self.text


class Refusal(Exception):
    """The run cannot be what was asked. Shown without a traceback; the exit status is 2."""

    def __init__(self, *mistakes: Mistake | str) -> None:
        super().__init__(*mistakes)
        found = (Mistake("", 0, each) if isinstance(each, str) else each for each in mistakes)
        self.mistakes = sorted(dict.fromkeys(found), key=lambda each: (each.file, each.line))

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


class Invalid(Exception):
    """Mistakes inside one spec or case, each with its place there, before lines are known."""

    def __init__(self, *found: tuple[Place, str]) -> None:
        super().__init__(*found)
        self.found = found

    def __str__(self) -> str:
        return "; ".join(text for _, text in self.found)


def unknown(kind: str, name: object, known: Iterable[object]) -> str:
    """Says that a name is unknown, and what may have been meant."""
    names = [str(each) for each in known]
    if close := get_close_matches(str(name), names, 1) or get_close_matches(
        str(name).lower(), names, 1
    ):
        return f"unknown {kind} {name!r}; did you mean {close[0]!r}?"
    if not names:
        return f"unknown {kind} {name!r}; there are none here, so remove it"
    more = ", ..." if len(names) > 16 else ""
    return f"unknown {kind} {name!r}; choose from {', '.join(names[:16])}{more}"
