"""Reads one YAML file as plain data, by the rules of YAML 1.2, and remembers each value's line.

PyYAML parses. Values are built here from its events, because its own constructor follows YAML 1.1
(`1e-8` is text, `off` is false), drops duplicate keys, forgets lines and sets no limits.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from opcheck.errors import Diagnostic, KeyPath, UsageError, shown
from opcheck.formats.pasted import look_alike, pasted_cause

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 64
MAX_ALIASED_VALUES = 5_000_000
_TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep; flatten it"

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
_CORE = "tag:yaml.org,2002:"
_TEXT_TAGS = {"!", f"{_CORE}str"}
_TAGS = _TEXT_TAGS | {_CORE + kind for kind in ("int", "float", "bool", "null", "seq", "map")}


class LinedDict(dict[str, Any]):
    lines: dict[str, int]
    files: Mapping[str, str] = {}  # of the entries that come from another file than it does


class LinedList(list[Any]):
    lines: list[int]
    files: Mapping[int, str] = {}


@dataclass(frozen=True)
class Document:
    file: str
    data: Any
    diagnostics: list[Diagnostic]  # those that did not stop the reading: duplicate keys

    def diagnostic(self, place: KeyPath, text: str) -> Diagnostic:
        file, line, key, value = self._find(place)
        items = value if isinstance(value, list | dict) else [value]
        if found := look_alike("".join(each for each in (key, *items) if isinstance(each, str))):
            text += f" (it has {found})"
        if file != self.file:
            text += f" (inherited by {self.file})"
        return Diagnostic(file, line, text)

    def line(self, place: KeyPath) -> int:
        """In this file. What it inherits stands on the line of its `extends`."""
        file, line, _, _ = self._find(place)
        return line if file == self.file else self.data.lines["extends"]

    def _find(self, place: KeyPath) -> tuple[str, int, Any, Any]:
        """The file, line, key and value of the last part of `place` that was written."""
        file, key, node = self.file, None, self.data
        lines = node.lines if isinstance(node, LinedDict) else {}
        line = min((n for k, n in lines.items() if node.files.get(k, file) == file), default=1)
        for step in place:
            try:
                line, file, key = node.lines[step], node.files.get(step, file), step
                node = node[step]
            except (AttributeError, LookupError, TypeError):
                break
        return file, line, key, node


def read_document(path: Path) -> Document:
    """Raises UsageError if the file cannot be read as YAML at all."""
    builder = _Builder(str(path))
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise builder.usage_error(
                0, f"larger than {MAX_BYTES >> 20} MiB; split it, or move data to .npy files"
            )
        data = builder.document(yaml.parse(content, yaml.CBaseLoader))
    except OSError as error:
        raise builder.usage_error(0, f"cannot be read: {error.strerror}") from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise builder.usage_error(line, f"{error.reason}; save the file as UTF-8 text") from None
    except yaml.MarkedYAMLError as error:
        raise builder.usage_error(*_syntax_error(content, error)) from None
    return Document(str(path), data, builder.diagnostics)


def _syntax_error(content: bytes, error: yaml.MarkedYAMLError) -> tuple[int, str]:
    """Its line and its message."""
    text = content.decode(json.detect_encoding(content), "replace")
    shown_on = error.problem_mark.line + 1 if error.problem_mark else 0

    def fails_alike(other: str) -> bool:
        try:
            list(yaml.parse(other, yaml.CBaseLoader))
        except yaml.MarkedYAMLError as again:
            line = again.problem_mark.line + 1 if again.problem_mark else 0
            return (again.problem, line) == (error.problem, shown_on)
        except yaml.YAMLError:
            return True
        return False

    if found := pasted_cause(text, shown_on, fails_alike):
        return found[0], f"not valid YAML: {found[1]}"
    # A missing colon or quote shows only later; its own line is that of the context.
    is_earlier = "simple key" in (error.context or "") or "end of stream" in (error.problem or "")
    mark = error.context_mark if is_earlier else error.problem_mark
    character = text[mark.index : mark.index + 1] if mark else ""
    return mark.line + 1 if mark else 0, _explain(error, character)


def _explain(error: yaml.MarkedYAMLError, character: str) -> str:
    problem, context = error.problem or "", error.context or ""
    if "nesting" in problem:
        return _TOO_DEEP
    if "tab" in problem or character == "\t":
        return "not valid YAML: this line has a tab; indent with spaces, not tabs"
    if "cannot start any token" in problem:
        hint = f"quote text that starts with {character}"
    elif "quoted" in context:
        is_escape = "escape" in problem or "hex" in problem
        hint = "write backslashes inside 'single quotes'" if is_escape else "close the quote"
    elif "simple key" in context:
        hint = "write `key: value`, with a space after the colon"
    elif "alias" in context or "anchor" in context:
        hint = "quote text that starts with * or &"
    elif "flow" in context and error.context_mark:
        hint = (
            f"close the bracket opened on line {error.context_mark.line + 1}, "
            "and quote any expression that holds a comma or a bracket"
        )
    else:
        hint = "check the indentation, and quote text that holds ': '"
    return f"not valid YAML: {problem}; {hint}"


def _scalar(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if number := _NUMBER.fullmatch(text):
        return int(text) if number["decimal"] else int(text, 0) if number["based"] else float(text)
    return text


class _Builder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.diagnostics: list[Diagnostic] = []
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, height
        self.values = self.aliased = self.deepest = 0

    def usage_error(self, line: int, text: str) -> UsageError:
        return UsageError(*self.diagnostics, Diagnostic(self.file, line, text))

    def document(self, events: Iterator[Any]) -> Any:
        self.events = events
        data = None
        for event in events:
            line = event.start_mark.line + 1
            if isinstance(event, yaml.DocumentStartEvent):
                value = self.value(next(events), 0)
                if value is not None and data is not None:
                    text = "a second YAML document starts here; give it a file of its own"
                    raise self.usage_error(line, text)
                data = data if value is None else value
        return data

    def value(self, event: Any, depth: int) -> Any:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", line, depth)
        if event.tag and event.tag not in _TAGS:
            tag = shown(event.tag.replace(_CORE, "!!"))
            raise self.usage_error(line, f"the tag {tag} is not plain data; remove it")
        before, outer_deepest = self.values, self.deepest
        self.values += 1
        self.deepest = depth
        self.check_depth(line)
        if isinstance(event, yaml.ScalarEvent):
            is_text = event.tag in _TEXT_TAGS or (event.style and not event.tag)
            value = event.value if is_text else _scalar(event.value)
            self.values += len(event.value) // 32  # long text weighs as much as many numbers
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
            raise self.usage_error(line, _TOO_DEEP)

    def alias(self, anchor: str, line: int, depth: int) -> Any:
        if anchor not in self.anchors:
            text = f"*{anchor} has no finished &{anchor} before it"
            raise self.usage_error(line, f"{text}; define one, or quote text that starts with *")
        value, size, height = self.anchors[anchor]
        self.values += size
        self.aliased += size
        self.deepest = max(self.deepest, depth + height)
        self.check_depth(line)
        if self.aliased > MAX_ALIASED_VALUES:
            raise self.usage_error(
                line, f"aliases expand to over {MAX_ALIASED_VALUES:,} values; use a .npy file"
            )
        return value

    def sequence(self, depth: int) -> LinedList:
        items = LinedList()
        items.lines = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.lines.append(event.start_mark.line + 1)
            items.append(self.value(event, depth))
        return items

    def mapping(self, depth: int) -> LinedDict:
        items = LinedDict()
        items.lines = {}
        merges: list[tuple[Any, int]] = []
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            line = event.start_mark.line + 1
            key, value = self.key(event, depth), self.value(next(self.events), depth)
            if key is None:
                if merges:
                    text = "duplicate key '<<'; merge several as `<<: [*first, *second]`"
                    self.diagnostics.append(Diagnostic(self.file, line, text))
                merges.append((value, line))
                continue
            if key in items:
                text = f"duplicate key {shown(key)}, first on line {items.lines[key]}; keep one"
                self.diagnostics.append(Diagnostic(self.file, line, text))
            items[key], items.lines[key] = value, line
        for merged, line in merges:
            self.merge(items, merged, line)
        return items

    def key(self, event: Any, depth: int) -> str | None:
        """Keys are names, so they stay as written, `1` and `null` too. None is the merge key."""
        if not isinstance(event, yaml.ScalarEvent):
            if isinstance(key := self.value(event, depth), str):
                return key
            text = "a key must be a name; check the brackets and braces"
            raise self.usage_error(event.start_mark.line + 1, text)
        if event.tag == f"{_CORE}merge" or (event.value == "<<" and not (event.style or event.tag)):
            return None
        self.value(event, depth)
        return event.value

    def merge(self, items: LinedDict, merged: Any, line: int) -> None:
        for source in merged if isinstance(merged, list) else [merged]:
            if not isinstance(source, LinedDict):
                raise self.usage_error(line, "`<<` merges a mapping or a list of them: `<<: *name`")
            for key in source:
                if key not in items:
                    items[key], items.lines[key] = source[key], source.lines[key]
