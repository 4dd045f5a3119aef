"""Names what a chat, a web page or a word processor has left in YAML that was pasted from it."""

import re
import unicodedata
from collections.abc import Callable

_FENCE = re.compile(r"```|~~~")
_TRIED_LINES = 20
_LOOK_ALIKES = {
    **dict.fromkeys(map(chr, [0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]), " "),
    **dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2022\u2212", "-"),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    "\uff0c": ", ",
    "\uff1a": ": ",
}
_PLAIN = str.maketrans(_LOOK_ALIKES)


def look_alike(text: str) -> str:
    """The first character that only looks like YAML's own, and what to do about it; or nothing."""
    if (found := next((each for each in text if each in _LOOK_ALIKES), None)) is None:
        return ""
    plain = _LOOK_ALIKES[found]
    mend = f"type a plain {plain.strip() or 'space'} instead" if plain else "delete it"
    name = unicodedata.name(found).lower()
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name} (U+{ord(found):04X}); {mend}"


def pasted_cause(
    text: str, line: int, fails_alike: Callable[[str], bool]
) -> tuple[int, str] | None:
    """The line and the cause of a syntax error that showed on `line`, if pasting is the cause.

    A character is harmless in a comment or in text, so it is blamed only if the error goes with it.
    """
    lines = re.split(r"\r\n?|\n", text)
    for index, each in enumerate(lines[:line]):
        is_alone = index == line - 1 and _FENCE.match(each.lstrip())  # not inside a block of text
        if _FENCE.match(each) or is_alone:
            mend = "remove both fence lines, and any text outside them"
            return index + 1, f"{each.strip()[:3]} is a Markdown code fence; {mend}"
    suspects = [index for index, each in enumerate(lines[:line]) if look_alike(each)]
    for index in suspects[-_TRIED_LINES:]:
        mended = [*lines[:index], lines[index].translate(_PLAIN), *lines[index + 1 :]]
        if not fails_alike("\n".join(mended)):
            return index + 1, f"this line has {look_alike(lines[index])}"
    return None
