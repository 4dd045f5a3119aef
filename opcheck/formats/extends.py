"""`extends`: a file starts from the keys of other files, and adds its own."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from opcheck.errors import UsageError, shown
from opcheck.formats.yaml_files import SUFFIXES
from opcheck.formats.yaml_loader import Document, LinedDict, LinedList, read_document

KEY = "extends"
_ADDED_UP = ("where", "explore_where", "cases")
_DEEPEST = 16
# The file of that name which comes with opcheck. Raises ValueError if there is none.
Named = Callable[[str], Path]


def extended(document: Document, named: Named, children: tuple[str, ...] = ()) -> Document:
    """With all that it inherits, except `op`. Raises UsageError."""
    if not isinstance(document.data, LinedDict) or KEY not in document.data:
        return document
    children = (*children, os.path.realpath(document.file))
    data, diagnostics = LinedDict(), list(document.diagnostics)
    data.lines = {}
    for name in _names(document):
        try:
            path = _beside(document, name) if _is_path(name) else named(name)
        except ValueError as error:
            raise UsageError(document.diagnostic((KEY,), str(error))) from None
        if os.path.realpath(path) in children or len(children) > _DEEPEST:
            raise UsageError(document.diagnostic((KEY,), f"{name} leads back here; remove it"))
        parent = extended(read_document(path), named, children)
        if not isinstance(parent.data, LinedDict):
            raise UsageError(document.diagnostic((KEY,), f"{name} holds no keys; remove it"))
        diagnostics += parent.diagnostics
        inherited = _with_file(parent.data, parent.file)
        inherited.pop("op", None)
        data = _merged(data, inherited, _ADDED_UP)
    data = _merged(data, _with_file(document.data, document.file), _ADDED_UP)
    return replace(document, data=data, diagnostics=diagnostics)


def parent_files(document: Document) -> Iterator[str]:
    """The real paths of the files beside it that it extends."""
    written = document.data.get(KEY) if isinstance(document.data, dict) else None
    for name in written if isinstance(written, list) else [written]:
        if isinstance(name, str) and _is_path(name):
            yield os.path.realpath(Path(document.file).parent / name)


def _names(document: Document) -> list[str]:
    written = document.data[KEY]
    names = written if isinstance(written, list) else [written]
    if not all(isinstance(name, str) for name in names):
        text = f"expected a name, a .yaml file or a list of them, but found {shown(written)}"
        raise UsageError(document.diagnostic((KEY,), text))
    return names


def _is_path(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def _beside(document: Document, name: str) -> Path:
    if not (path := Path(document.file).parent / name).is_file():
        raise ValueError(f"there is no file {path}; write its path from this file's folder")
    return path


def _with_file(node: LinedDict, file: str) -> LinedDict:
    """A copy whose entries remember the file in which they were written."""
    copy = LinedDict(node)
    copy.lines, copy.files = dict(node.lines), {key: node.files.get(key, file) for key in node}
    return copy


def _merged(first: LinedDict, second: LinedDict, added_up: tuple[str, ...] = ()) -> LinedDict:
    both = LinedDict(first | second)
    both.lines, both.files = first.lines | second.lines, {**first.files, **second.files}
    for key in first.keys() & second.keys():
        if isinstance(first[key], LinedDict) and isinstance(second[key], LinedDict):
            under, over = (_with_file(it[key], it.files[key]) for it in (first, second))
            both[key] = _merged(under, over)
        elif key in added_up:
            both[key] = _joined([*_items(first, key)], [*_items(second, key)])
    return both


def _items(node: LinedDict, key: str) -> Iterator[tuple[Any, int, str]]:
    """Each with its line and file. One condition may stand without brackets."""
    if isinstance(items := node[key], LinedList):
        for index, item in enumerate(items):
            yield item, items.lines[index], items.files.get(index, node.files[key])
    elif items is not None:
        yield items, node.lines[key], node.files[key]


def _joined(first: list[tuple[Any, int, str]], second: list[tuple[Any, int, str]]) -> LinedList:
    """A case takes the place of an inherited one of the same name."""
    names = [item.get("name") for item, _, _ in second if isinstance(item, dict)]
    kept = [it for it in first if not isinstance(it[0], dict) or it[0].get("name") not in names]
    items = [*kept, *second]
    joined = LinedList(item for item, _, _ in items)
    joined.lines = [line for _, line, _ in items]
    joined.files = {index: file for index, (_, _, file) in enumerate(items)}
    return joined
