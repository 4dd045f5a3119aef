"""`shapes=`: the sizes that a spec with these shapes would get, and values like the caller's."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from opcheck.api.arguments import Arguments
from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.lazy_values import generator
from opcheck.cases.raw_case import RawCase
from opcheck.errors import InvalidEntry, UsageError, shown
from opcheck.formats.model import validate
from opcheck.generate.series import generated_cases
from opcheck.spec.spec import Spec
from opcheck.tensors.dtypes import cast, is_float, name_of, widen
from opcheck.tensors.ragged import Array

_SMALL = 2000  # elements: up to here, the caller's sizes are those that an edge size is paired with
_SMALL_SIZE, _SMALL_AXIS = 16, 2
_LONG = 8192  # real kernels may refuse a longer axis, so it takes `deep` or arguments as long
_PROBE = 128  # the size at which a reference's cost is measured
_SAMPLE = 2**16  # elements that stand for a large tensor's values
_FEW = 4  # distinct values: a mask, or a weight of ones


@dataclass(frozen=True)
class EdgeSizes:
    """One generated case."""

    case: Case  # of a spec that has only the shapes
    shapes: dict[str, tuple[int, ...]]  # by argument

    @property
    def longest(self) -> int:
        return max((size for shape in self.shapes.values() for size in shape), default=0)


class Shapes:
    """Raises UsageError."""

    def __init__(self, arguments: Arguments, shapes: Any) -> None:
        self._samples = arguments.samples
        self._patterns = dict(_patterns(arguments, shapes))
        # A spec's inputs have plain names, and ours may be paths.
        self._keys = {f"input{n}_": name for n, name in enumerate(self._patterns)}
        given = {k: {"shape": list(self._samples[n].values.shape)} for k, n in self._keys.items()}
        try:
            entry = validate(RawCase, {"name": "args", "inputs": given})
            self._given = bind(self._spec({}), entry, max_elements=2**62)
        except InvalidEntry as error:
            text = re.sub(r"input\d+_", lambda found: self._keys[found[0]], str(error))
            raise UsageError(f"shapes: {text}") from None

    def _spec(self, defaults: Mapping[str, Any]) -> Spec:
        # With their values decided, only the sizes are left for edge cases to vary.
        settled = {"uniform": [0, 1], "finite": True}
        inputs = {
            key: {"shape": self._patterns[name]} | settled for key, name in self._keys.items()
        }
        data = {"op": "shapes", "reference": "", "dims": dict(defaults), "inputs": inputs}
        spec = validate(Spec, data | {"outputs": {"out": {}}})
        spec._path = Path()
        return spec

    def edges(self, deep: bool) -> Iterator[EdgeSizes]:
        sizes = self._given.sizes
        if sum(math.prod(each.shape) for each in self._given.input_infos.values()) > _SMALL:
            sizes = {name: _smaller(size) for name, size in sizes.items()}
        spec = self._spec({k: list(v) if isinstance(v, tuple) else v for k, v in sizes.items()})
        seen = [(given := self._edge(self._given)).shapes]
        for edge in map(self._edge, generated_cases(spec, [])):
            is_deep = edge.case.is_deep or edge.longest > max(_LONG, given.longest)
            if (
                edge.shapes not in seen
                and (deep or not is_deep)
                and not self._broadcasts(edge.case)
            ):
                seen.append(edge.shapes)
                yield edge

    def _edge(self, case: Case) -> EdgeSizes:
        return EdgeSizes(case, {self._keys[k]: info.shape for k, info in case.input_infos.items()})

    def probes(self, edge: EdgeSizes) -> tuple[EdgeSizes, EdgeSizes, float] | None:
        """The same with its long axes short, and twice that; and how much longer they are."""
        if (factor := edge.longest / _PROBE) < 2:
            return None

        def shrunk(size: Any, times: int) -> Any:
            if isinstance(size, tuple):
                return [shrunk(each, times) for each in size]
            return 8 * times * round(size / factor / 16) if size >= edge.longest / 8 else size

        def probe(times: int) -> EdgeSizes:
            dims = {name: shrunk(size, times) for name, size in edge.case.sizes.items()}
            return self._edge(bind(edge.case.spec, validate(RawCase, {"name": "a", "dims": dims})))

        return probe(1), probe(2), factor

    def _broadcasts(self, case: Case) -> bool:
        """A size of 1 against a weight that keeps its size: the reference would not refuse it."""
        kept = (each for name, each in self._samples.items() if name not in self._patterns)
        fixed = {size for each in kept for size in each.values.shape} - {1}
        return any(
            case.sizes.get(n) == 1 and size in fixed for n, size in self._given.sizes.items()
        )

    def values(self, edge: EdgeSizes, seed: int) -> dict[str, Array]:
        inputs = {name: sample.values for name, sample in self._samples.items()}
        for name, shape in edge.shapes.items():
            like, rng = inputs[name], generator(seed, edge.case.name, name)
            drawn = _values_like(like, shape, rng)
            if like.dtype.kind in "iu" and (bound := self._bound(name, edge.case)):
                drawn = np.where(drawn >= bound, drawn.astype(np.int64) % bound, drawn)
            inputs[name] = cast(drawn, name_of(like.dtype))
        return inputs

    def _bound(self, name: str, case: Case) -> int | None:
        """Integers may be indices into another tensor's axis, and then have to stay inside it."""
        largest = self._samples[name].values.max(initial=0)
        own = {item for item in self._patterns[name] if isinstance(item, str)}
        bounds = [
            (size, case.sizes[symbol])
            for symbol, size in self._given.sizes.items()
            if isinstance(size, int) and size > largest and symbol not in own
        ]
        return min(new for _, new in bounds) if bounds else None


def _smaller(size: int | tuple[int, ...]) -> int | tuple[int, ...]:
    if isinstance(size, int):
        return min(size, _SMALL_SIZE)
    return tuple(min(each, _SMALL_AXIS) for each in size)


def _patterns(arguments: Arguments, shapes: Any) -> Iterator[tuple[str, list[Any]]]:
    names = arguments.names
    shapes = [shapes] if isinstance(shapes, str) else shapes
    if not isinstance(shapes, list | tuple) or len(shapes) != len(names):
        raise UsageError(
            f"shapes has one entry for each of the {len(names)} positional arguments "
            f"({', '.join(names)}), with None for one that stays as it is; found {shown(shapes)}"
        )
    if all(entry is None for entry in shapes):
        raise UsageError('shapes names no size; write an entry such as "... D", or leave it out')
    for name, entry in zip(names, shapes, strict=True):
        if entry is None:
            continue
        keys = [key for key in arguments.under(name) if key in arguments.samples]
        entries = [entry] * len(keys) if isinstance(entry, str) else entry
        if not keys:
            raise UsageError(f"shapes: {name} holds no tensor; write None for it")
        is_listed = isinstance(entries, list | tuple) and len(entries) == len(keys)
        if not is_listed or not all(isinstance(each, str | None) for each in entries):
            raise UsageError(f'shapes: for {name} write a text such as "... D", not {shown(entry)}')
        for key, text in zip(keys, entries, strict=True):
            if text is not None:
                yield key, _axes(text)


def _axes(text: str) -> list[Any]:
    """Spaces or commas part the axes, but not around an operator: `N 2 * D` has two."""
    text = re.sub(r"\s*([-+*/%]+)\s*", r"\1", text.strip().strip("[]").replace("…", "..."))
    return [int(word) if word.isdecimal() else word for word in text.replace(",", " ").split()]


def _values_like(like: Array, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Drawn from the distribution of the given values, and so within their range."""
    if not like.size:
        return np.zeros(shape)
    pool = np.sort(
        widen(rng.choice(like.ravel(), _SAMPLE) if like.size > _SAMPLE else like.ravel())
    )
    places = rng.random(shape) * pool.size
    drawn = np.asarray(pool[places.astype(np.int64)])
    if is_float(like) and np.unique(pool).size > _FEW and (pool != np.round(pool)).any():
        # Between the given values too, or a small sample would give nothing but ties.
        with np.errstate(all="ignore"):
            between = np.interp(places - 0.5, np.arange(pool.size), pool)
        drawn = np.where(np.isfinite(between) & np.isfinite(drawn) & (drawn != 0), between, drawn)
    is_sorted = like.ndim and like.shape[-1] > 4 and (like[..., :-1] <= like[..., 1:]).all()
    return np.sort(drawn) if is_sorted and shape and not is_float(like) else drawn
