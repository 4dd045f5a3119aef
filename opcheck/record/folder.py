"""Writes a recording into its folder, in place of an earlier one and beside the user's files."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from opcheck.errors import Diagnostic, UsageError
from opcheck.formats.atomic_write import replace, require_writable
from opcheck.record.coverage import Coverage

COVERAGE = "coverage.json"
VALUES = "values"
_HEAD = "# Written by opcheck record ({}). Recording again replaces this file, unless you edit it."
_ARRAY = re.compile(rf"{VALUES}/[0-9a-f]{{20}}\.npy")


def require_usable(folder: Path) -> None:
    """Makes the folder. Raises UsageError now, so that no long run is lost at its end."""
    require_writable(path := folder / COVERAGE)
    if path.exists() and not _is_coverage(path):
        text = "opcheck did not write it; move it, or record into another folder"
        raise UsageError(Diagnostic(str(path), 0, text))


def _is_coverage(path: Path) -> bool:
    with suppress(ValueError, OSError):
        data = json.loads(path.read_bytes())
        return isinstance(data, dict) and data.keys() >= {"calls", "covered", "missing"}
    return False


def write_folder(
    folder: Path, entries: Mapping[str, list[dict[str, Any]]], coverage: Coverage, staging: Path
) -> list[str]:
    """`staging` has the arrays that the cases name. Returns what the user should be told."""
    require_usable(folder)
    paths = sorted(path for path in folder.glob("*.y*ml") if path.is_file())
    texts = {path: path.read_text("utf-8-sig", errors="replace") for path in paths}
    earlier = {path: text for path, text in texts.items() if _is_unedited(text)}
    kept = {path: text for path, text in texts.items() if path not in earlier}
    # A recorded case that the user has edited or copied stays theirs, and its id is taken.
    taken = set(re.findall(r"[\w-]+", "\n".join(kept.values())))
    written = {}
    for op, cases in entries.items():
        if fresh := [case for case in cases if case["name"] not in taken]:
            path = next(p for p in _names(folder, op) if p in earlier or not p.exists())
            written[path] = _text(op, fresh)
    arrays = _arrays_in(written)
    for name in arrays:
        (folder / VALUES).mkdir(exist_ok=True)
        (staging / name).replace(folder / name)
    for path, text in written.items():
        replace(path, text)
    for path in earlier.keys() - written.keys():
        path.unlink()
    for name in _arrays_in(earlier) - arrays - _arrays_in(kept):
        (folder / name).unlink(missing_ok=True)
    replace(folder / COVERAGE, json.dumps(asdict(coverage), indent=2) + "\n")
    edited = [path for path, text in kept.items() if text.startswith(_HEAD.partition("(")[0])]
    return [f"{path.name} was edited after it was recorded, so it is kept" for path in edited]


def _names(folder: Path, op: str) -> Iterator[Path]:
    yield folder / f"{op}.yaml"
    yield from (folder / f"{op}.{number}.yaml" for number in count(2))


def _arrays_in(texts: Mapping[Path, str]) -> set[str]:
    return {name for text in texts.values() for name in _ARRAY.findall(text)}


def _head(body: str) -> str:
    return _HEAD.format(hashlib.blake2b(body.encode(), digest_size=4).hexdigest())


def _is_unedited(text: str) -> bool:
    head, _, body = text.partition("\n")
    return head == _head(body)


def _text(op: str, cases: list[dict[str, Any]]) -> str:
    lines = [f"op: {op}", "cases:"]
    for case in cases:
        lines.append(f"  - name: {case['name']}")
        lines += [f"    {k}: {_flow(v)}" for k, v in case.items() if k not in ("name", "inputs")]
        lines += ["    inputs:"] * bool(case["inputs"])
        lines += [f"      {name}: {_flow(tensor)}" for name, tensor in case["inputs"].items()]
    body = "\n".join(lines) + "\n"
    return f"{_head(body)}\n{body}"


def _flow(value: Any) -> str:
    """On one line. Inside a list, so that a bare scalar gets no end-of-document mark."""
    copy = json.loads(json.dumps([value]))  # without the shared lists that become YAML anchors
    return yaml.safe_dump(copy, default_flow_style=True, sort_keys=False, width=2**30)[1:-2]
