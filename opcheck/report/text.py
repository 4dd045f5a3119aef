"""Makes a user's text safe to show: it may hold anything that a name or an exception can."""

import io
import re
import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

_LEAST_ROOM = 28  # columns for text that wraps

# Control characters but the newline, marks that reorder or break lines, lone surrogates, and the
# two code points that XML forbids.
HARMFUL = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)


def plain(text: str) -> str:
    """`text` with all that a terminal or a parser would act on spelt out. Newlines are kept."""
    return HARMFUL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """The same for a name, which must not start a line of its own."""
    return plain(text).replace("\n", r"\n")


def shorten(text: str, limit: int) -> str:
    """Cuts from the middle, since a message says most at its start and its end."""
    if len(text) <= limit:
        return text
    half = (limit - 5) // 2
    return f"{text[:half]} ... {text[-half:]}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def console(stderr: bool = False) -> Console:
    """A console that prints text as it is given, whatever the stream can encode."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_heading(text: str) -> None:
    console().print(f"\n{one_line(text)}", style="bold", soft_wrap=True)


def print_rows(rows: Sequence[Sequence[str]], indent: int = 2) -> None:
    """The last column wraps. The others hold names, which are never cut."""
    table, out = Table.grid(padding=(0, 2)), console()
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)][:-1]
    for width in widths:
        table.add_column(width=width)
    table.add_column(overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    room = max(out.width, indent + sum(widths) + 2 * len(widths) + _LEAST_ROOM)
    for line in out.render_lines(table, out.options.update_width(room - indent)):
        out.print((" " * indent + "".join(part.text for part in line)).rstrip(), soft_wrap=True)


def print_wrapped(text: str, indent: int = 0) -> None:
    print_rows([[text]], indent)
