"""Prints headings, wrapped text and rows in columns. Names are never cut, and no line is padded."""

import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

from opcheck.report.text import console, one_line

_LEAST_ROOM = 28
_GLUE = "\N{NO-BREAK SPACE}"


def unbroken(text: str) -> str:
    """Marks text that is to stay on one line."""
    return text.replace(" ", _GLUE)


class Sheet:
    def __init__(self) -> None:
        self._out = console()

    def line(self, text: str = "", style: str | None = None) -> None:
        self._out.print(one_line(text).replace(_GLUE, " ").rstrip(), style=style, soft_wrap=True)

    def heading(self, text: str) -> None:
        self.line()
        self.line(text, "bold")

    def wrapped(self, text: str, first: str = "", later: str | None = None) -> None:
        """`text` after `first`, with its further lines after `later`, or else lined up below."""
        later = " " * cell_len(first) if later is None else later
        room = max(_LEAST_ROOM, self._out.width - len(later))
        lines = textwrap.wrap(
            one_line(text),
            room,
            initial_indent=" " * (cell_len(first) - len(later)),
            break_long_words=False,
            break_on_hyphens=False,
        )
        for number, line in enumerate(lines or [""]):
            self.line((later if number else first) + line.lstrip())

    def rows(self, rows: Sequence[Sequence[str]], indent: str = "  ") -> None:
        """The last column wraps."""
        cells = [[one_line(cell) for cell in row] for row in rows]
        widths = [max(map(cell_len, column)) + 2 for column in zip(*cells, strict=True)]
        for *names, text in cells:
            padded = (name + " " * (widths[i] - cell_len(name)) for i, name in enumerate(names))
            self.wrapped(text, indent + "".join(padded))
