"""Reads one YAML file as plain data, by the rules of YAML 1.2, and remembers each value's line.

PyYAML parses. Values are built here from its events, because its own constructor follows YAML 1.1
(`1e-8` is text, `off` is false), drops duplicate keys, forgets lines and sets no limits.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from opcheck.suite.mistakes import Mistake, Place, Refusal

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 64
MAX_ALIASED_VALUES = 5_000_000

_WORDS: dict[str, Any] = {
    **dict.fromkeys(["", "~", "null", "Null", "NULL"]),
    **dict.fromkeys(["true", "True", "TRUE"], True),
    **dict.fromkeys(["false", "False", "FALSE"], False),
    **dict.fromkeys([".nan", ".NaN", ".NAN"], float("nan")),
    **{
        f"{sign}.{word}": float(f"{sign}inf")
        for sign in ("", "+", "-")
        for word in ("inf", "Inf", "INF")
    },
}
_NUMBER = re.compile(
    r"(?P<decimal>[-+]?[0-9]{1,300})|(?P<based>0o[0-7]{1,300}|0x[0-9a-fA-F]{1,200})"
    r"|[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
)
_CORE_TAGS = {
    f"tag:yaml.org,2002:{kind}" for kind in ("int", "float", "bool", "null", "seq", "map")
}
_TEXT_TAGS = {"!", "tag:yaml.org,2002:str"}


class _Mapping(dict[Any, Any]):
    lines: dict[Any, int]


class _Sequence(list[Any]):
    lines: list[int]


@dataclass(frozen=True)
class Document:
    file: str
    data: Any
    mistakes: list[Mistake]  # those that did not stop the reading: duplicate keys

    def mistake(self, place: Place, text: str) -> Mistake:
        """A mistake on the line of `place`, or of the last part of it that was written."""
        line, node = 1, self.data
        for step in place:
            if (isinstance(node, _Mapping) and step in node) or (
                isinstance(node, _Sequence) and isinstance(step, int) and step < len(node)
            ):
                line, node = node.lines[step], node[step]  # type: ignore[index]
        return Mistake(self.file, line, text)


def read_document(path: Path) -> Document:
    """Raises Refusal if the file cannot be read as YAML at all."""
    builder = _Builder(str(path))
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise builder.refusal(
                0, f"larger than {MAX_BYTES >> 20} MiB; split it, or move data to .npy files"
            )
        data = builder.document(yaml.parse(content, yaml.CBaseLoader))
    except OSError as error:
        raise builder.refusal(0, f"cannot be read: {error.strerror}") from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise builder.refusal(line, f"{error.reason}; save the file as UTF-8 text") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 0
        raise builder.refusal(line, _explain(error)) from None
    return Document(str(path), data, builder.mistakes)


def _explain(error: yaml.MarkedYAMLError) -> str:
    problem = error.problem or ""
    if "tab" in problem or "cannot start any token" in problem:
        mend = "indent with spaces, not tabs, and quote text that starts with @, ` or %"
    elif "flow" in (error.context or "") and error.context_mark:
        mend = (
            f"close the bracket opened on line {error.context_mark.line + 1}, "
            "and quote any expression that holds a comma or a bracket"
        )
    else:
        mend = "check the indentation, and quote text that holds ': '"
    return f"not valid YAML: {problem}; {mend}"


def _scalar(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if number := _NUMBER.fullmatch(text):
        return int(text) if number["decimal"] else int(text, 0) if number["based"] else float(text)
    return text


class _Builder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.mistakes: list[Mistake] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, height
        self.values = self.aliased = self.deepest = 0

    def refusal(self, line: int, text: str) -> Refusal:
        return Refusal(*self.mistakes, Mistake(self.file, line, text))

    def document(self, events: Iterator[Any]) -> Any:
        self.events = events
        data = None
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                value = self.value(next(events), 0)
                if value is not None and data is not None:
                    raise self.refusal(
                        event.start_mark.line + 1,
                        "a second YAML document starts here; give it a file of its own",
                    )
                data = data if value is None else value
        return data

    def value(self, event: Any, depth: int) -> Any:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor, line, depth)
        if event.tag and event.tag not in _CORE_TAGS | _TEXT_TAGS:
            raise self.refusal(line, f"the tag {event.tag!r} is not plain data; remove it")
        before, outer_deepest = self.values, self.deepest
        self.values += 1
        self.deepest = depth
        self.check_depth(line)
        if isinstance(event, yaml.ScalarEvent):
            is_text = event.tag in _TEXT_TAGS or (event.style and not event.tag)
            value = event.value if is_text else _scalar(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self.sequence(depth + 1)
        else:
            value = self.mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.values - before, self.deepest - depth)
        self.deepest = max(self.deepest, outer_deepest)
        return value

    def check_depth(self, line: int) -> None:
        if self.deepest > MAX_DEPTH:
            raise self.refusal(line, f"nested more than {MAX_DEPTH} levels deep; flatten it")

    def alias(self, anchor: str, line: int, depth: int) -> Any:
        if anchor not in self.anchors:
            raise self.refusal(line, f"*{anchor} has no finished &{anchor} before it; define one")
        value, size, height = self.anchors[anchor]
        self.values += size
        self.aliased += size
        self.deepest = max(self.deepest, depth + height)
        self.check_depth(line)
        if self.aliased > MAX_ALIASED_VALUES:
            raise self.refusal(
                line, f"aliases expand to over {MAX_ALIASED_VALUES:,} values; use a .npy file"
            )
        return value

    def sequence(self, depth: int) -> _Sequence:
        items = _Sequence()
        items.lines = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.lines.append(event.start_mark.line + 1)
            items.append(self.value(event, depth))
        return items

    def mapping(self, depth: int) -> _Mapping:
        items = _Mapping()
        items.lines = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1
            key, value = self.value(event, depth), self.value(next(self.events), depth)
            if isinstance(key, list | dict):
                raise self.refusal(line, "a key must be a name, not a list or a mapping")
            if key in items:
                text = f"duplicate key {key!r}, first on line {items.lines[key]}; keep one"
                self.mistakes.append(Mistake(self.file, line, text))
            items[key], items.lines[key] = value, line
        if "<<" in items:
            self.merge(items, items.pop("<<"), items.lines.pop("<<"))
        return items

    def merge(self, items: _Mapping, merged: Any, line: int) -> None:
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, _Mapping):
                raise self.refusal(line, "`<<` merges a mapping or a list of them: `<<: *name`")
            for key in source:
                if key not in items:
                    items[key], items.lines[key] = source[key], source.lines[key]
