"""Turns a drawn example into a case file with explicit data, as plain as will still fail."""

import hashlib
import math
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from opcheck.cases.bind import bind
from opcheck.cases.case import Case, InputInfo
from opcheck.cases.raw_case import RawCase
from opcheck.cases.scan_ranges import Ranges
from opcheck.cases.settings import label
from opcheck.errors import Diagnostic, InvalidEntry, UsageError
from opcheck.expr.expression import Unbound
from opcheck.formats.model import validate
from opcheck.formats.yaml_loader import read_document
from opcheck.generate.values import generate
from opcheck.scan.random_case import Entry
from opcheck.scan.search import SHRINK_SECONDS, Example
from opcheck.spec.distribution import Distribution
from opcheck.tensors.dtypes import widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.ragged import Array, values_of

Fails = Callable[[Case], bool]
_MOST_TRIES = 120
_NAMES = 12


@dataclass(frozen=True)
class CaseText:
    """A case file that is not written yet."""

    name: str
    text: str
    case: Case  # as read back from the text

    def save(self, folder: Path) -> Path:
        """Raises UsageError. Leaves a file alone that is there already."""
        path = folder / self.name
        try:
            with suppress(FileExistsError), path.open("x", encoding="utf-8") as stream:
                stream.write(self.text)
        except OSError as error:
            raise UsageError(
                Diagnostic(str(path), 0, f"cannot be written: {error.strerror}")
            ) from None
        return path

    def fits(self, folder: Path | None) -> bool:
        """Whether its name is free there, or taken by the very same file."""
        path = (folder or Path()) / self.name
        if folder is None or not (path.exists() or path.is_symlink()):
            return True
        return path.is_file() and path.read_bytes() == self.text.encode()


def require_folder(folder: Path) -> None:
    """Makes it. Raises UsageError if no file can be written there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise UsageError(
            Diagnostic(str(folder), 0, f"cannot be written: {error.strerror}")
        ) from None


class Minimizer:
    def __init__(self, example: Example, ranges: Ranges, seed: int) -> None:
        self.example, self.ranges, self.case = example, ranges, example.case
        inputs = generate(self.case, seed, self.case.dtypes[0])
        self.values = {key: widen(values_of(tensor)) for key, tensor in inputs.items()}

    def simplify(self, fails: Fails, keeps_variety: bool = False) -> None:
        """Whole inputs become 0, 1 or round numbers first, then ever smaller parts of them 0.

        With `keeps_variety` values are only rounded, so that the case can catch other faults too.
        """
        deadline, tries = time.monotonic() + SHRINK_SECONDS, 0

        def adopt(changes: dict[str, Array]) -> bool:
            nonlocal tries
            if all(
                np.array_equal(new, self.values[k], equal_nan=True) for k, new in changes.items()
            ):
                return True
            if tries >= _MOST_TRIES or time.monotonic() > deadline:
                return False
            if not all(self._may_hold(key, new) for key, new in changes.items()):
                return False
            tries += 1
            if is_adopted := fails(self._with(self.values | changes)):
                self.values |= changes
            return is_adopted

        floats = [key for key, each in self.values.items() if each.dtype.kind == "f" and each.size]
        steps = _PLAINER[3:] if keeps_variety else _PLAINER
        for name in dict.fromkeys(map(name_in, floats)):
            keys = [key for key in floats if name_in(key) == name]
            any(adopt({key: plainer(self.values[key]) for key in keys}) for plainer in steps)
        parts = deque((key, 0, self.values[key].size) for key in floats)
        while parts and tries < _MOST_TRIES and not keeps_variety:
            key, start, stop = parts.popleft()
            cleared = self.values[key].copy()
            cleared.flat[start:stop] = 0
            if self._may_hold(key, np.zeros(1)) and not adopt({key: cleared}) and stop - start > 1:
                parts += [(key, start, (start + stop) // 2), (key, (start + stop) // 2, stop)]

    def _may_hold(self, key: str, values: Array) -> bool:
        """A source that the spec or `scan:` gives an input may be the op's domain."""
        narrowed: Distribution | None = self.ranges.inputs.get(name_in(key))
        source = narrowed if narrowed and narrowed.kind else self.case.spec.inputs[name_in(key)]
        if source.kind in (None, "normal"):
            return True
        try:
            scope = self.case.sizes | self.case.constants
            low, high = (each.evaluate(scope) for each in source.uniform or ())
        except (Unbound, ValueError):
            return False
        return not ((values < low) | (values > high)).any()

    def _with(self, values: dict[str, Array]) -> Case:
        input_infos = self.case.input_infos
        written = {
            key: replace(input_infos[key], written=values[key], overwrite=()) for key in input_infos
        }
        return replace(self.case, input_infos=written)

    def texts(self, comment: str, prefix: str, folder: Path | None) -> Iterator[CaseText]:
        """The same case under several names, since a name decides its cotangents."""
        spec, entry = self.case.spec, self._entry()
        for attempt in range(_NAMES):
            digest = hashlib.sha256(repr((attempt, comment, entry)).encode()).hexdigest()
            name = f"{prefix}_{digest[:8]}"
            data = {"op": spec.op, "cases": [{"name": name, **entry}]}
            text = f"# {ascii(comment)[1:-1]}\n" + yaml.dump(
                data, Dumper=yaml.CSafeDumper, sort_keys=False, default_flow_style=None, width=96
            )
            with (
                tempfile.NamedTemporaryFile(buffering=0) as file,
                suppress(InvalidEntry, UsageError),
            ):
                file.write(text.encode())
                read = validate(RawCase, read_document(Path(file.name)).data["cases"][0])
                found = CaseText(f"{spec.op}_{name}.yaml", text, bind(spec, read))
                if found.fits(folder):
                    yield found

    def _entry(self) -> Entry:
        drawn, input_infos = self.example.entry, self.case.input_infos
        inputs = nest({key: _tensor(info, self.values[key]) for key, info in input_infos.items()})
        for name, keys in drawn["inputs"].items():
            tensors = inputs.setdefault(name, [])
            first = keys[0] if keys and isinstance(keys, list) else keys
            for tensor in tensors if isinstance(tensors, list) else [tensors]:
                tensor |= {key: first[key] for key in ("variant", "dtype") if key in first}
        entry = {key: drawn.get(key) for key in ("dtypes", "dims", "attrs", "grad", "tolerance")}
        entry |= {"inputs": inputs, "outputs": drawn.get("outputs")}
        return {key: value for key, value in entry.items() if value not in (None, {})}


def _tensor(info: InputInfo, values: Array) -> Entry:
    tensor: Entry = {"lod": {"lengths": lengths}} if (lengths := _lengths(info)) else {}
    return tensor | ({} if values.size else {"shape": list(values.shape)}) | {"data": _data(values)}


def _data(values: Array) -> Any:
    return values.tolist() if values.size else []


def _lengths(info: InputInfo) -> list[list[int]]:
    return [np.diff(level).tolist() for level in info.offsets]


def _rounded(digits: int) -> Callable[[Array], Array]:
    def rounded(values: Array) -> Array:
        largest = np.abs(values[np.isfinite(values)]).max(initial=0)
        leading_zeros = max(0, -math.ceil(math.log10(largest or 1)))
        return np.asarray(np.round(values, digits + leading_zeros) + 0.0)

    return rounded


_PLAINER: list[Callable[[Array], Array]] = [np.zeros_like, np.ones_like]
_PLAINER += map(_rounded, (0, 1, 2, 4))


def outline(case: Case) -> str:
    """Such as `x [5, 3] with lengths [0, 5], weight [1, 3]; activation = relu`."""
    tensors = [
        f"{key} {list(info.shape)}"
        + (f" in {info.dtype}" if info.dtype and info.is_flexible else "")
        + (f" with lengths {' of '.join(map(str, _lengths(info)))}" if info.offsets else "")
        for key, info in case.input_infos.items()
        if info.offsets or name_in(key) == key or key.endswith("[0]")
    ]
    attrs = [f"{name} = {label(case.attrs[name])}" for name in case.needs if name in case.attrs]
    return "; ".join(filter(None, [", ".join(tensors), ", ".join(attrs)]))
