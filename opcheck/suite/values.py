"""From a case to concrete inputs. They depend on the seed, the case's id and the input's name."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from opcheck.suite.case import Case, Offsets, Slot
from opcheck.suite.draft import blaming, invalid
from opcheck.suite.expression import Expression, Unbound, Unevaluable
from opcheck.suite.functions import Described
from opcheck.suite.source import Overwrite
from opcheck.tensors.dtypes import FLOATS, cast, numpy_dtype
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.ragged import Array, Ragged, Tensor

_ATTEMPTS = 64


def generator(seed: int, *purpose: object) -> np.random.Generator:
    """A stream of its own for each purpose, the same on every machine."""
    text = "\0".join(map(str, (seed, *purpose)))
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
    return np.random.default_rng(int.from_bytes(digest))


def generate(case: Case, seed: int, dtype: str) -> dict[str, Tensor]:
    """The inputs by key, rounded to `dtype`. Raises Invalid if `where` cannot be met."""
    inputs: dict[str, Tensor] = {}
    for key, drawn in _draw(case, seed, [] if case.raises else case.spec.where).items():
        own = drawn.slot.dtype or (dtype if dtype in FLOATS else "float64")
        values = cast(drawn.values, own)
        offsets = [np.array(level, dtype=np.int64) for level in drawn.offsets]
        inputs[key] = Ragged(values, offsets) if offsets else values
    return inputs


def rehearse(case: Case, exploring: bool) -> None:
    """Raises Invalid if the case breaks a condition, or its values cannot be generated."""
    spec = case.spec
    conditions = [] if case.raises else [*spec.where, *(spec.explore_where if exploring else ())]
    for drawn in _draw(case, 0, conditions).values():
        drawn.check()


def _draw(case: Case, seed: int, conditions: list[Expression]) -> dict[str, "_Drawn"]:
    """Draws again while a condition on generated integers is broken."""
    for attempt in range(_ATTEMPTS):
        scope = case.sizes | case.constants
        drawn = {key: _Drawn(case, key, (seed, attempt), scope) for key in case.slots}
        scope |= nest(drawn)
        broken = next((each for each in conditions if not _holds(each, scope)), None)
        if broken is None:
            return drawn
        if not any("values" in vars(each) and each.slot.written is None for each in drawn.values()):
            break
    assert broken is not None
    plain = sorted(broken.names.intersection(scope).difference(case.spec.inputs))
    known = f" ({', '.join(f'{name} = {scope[name]}' for name in plain)})" if plain else ""
    text = f"the spec requires `{broken}`{known}"
    raise invalid((), f"{text}; change the case, or add `raises: true` to test the refusal")


def _holds(condition: Expression, scope: Mapping[str, Any]) -> bool:
    try:
        return condition.holds(scope)
    except Unbound:
        return True  # it speaks of a variant that this case does not use
    except Unevaluable:
        return False


@dataclass
class _Drawn(Described):
    case: Case
    key: str
    seed: tuple[int, int]
    scope: Mapping[str, Any]

    @property
    def slot(self) -> Slot:
        return self.case.slots[self.key]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.slot.shape

    @property
    def offsets(self) -> Offsets:
        return self.slot.offsets

    @property
    def is_float(self) -> bool:
        return self.slot.dtype is None or self.slot.dtype in FLOATS

    def check(self) -> None:
        """Finds what would go wrong in `values`, without taking the memory."""
        with blaming(("inputs", name_in(self.key))):
            for overwrite in self.slot.overwrite:
                self._overwrite(np.broadcast_to(0.0, self.shape), overwrite, dry=True)
            if self.slot.written is None:
                self._bounds()
            elif not self.is_float and not self.case.raises:
                written = np.asarray(self.slot.written)
                if not np.array_equal(written, cast(written, self.slot.dtype or "")):
                    raise ValueError(f"not all of its values are {self.slot.dtype}")

    @cached_property
    def values(self) -> Array:
        """In float64 or int64."""
        with blaming(("inputs", name_in(self.key))):
            values = cast(self._fresh(), "float64" if self.is_float else "int64")
            for overwrite in self.slot.overwrite:
                self._overwrite(values, overwrite)
        return values

    @property
    def _kind(self) -> str:
        return self.slot.source.kind or ("uniform" if self.is_float else "integers")

    def _evaluate(self, bound: Expression) -> Any:
        index = int(self.key.partition("[")[2].rstrip("]") or 0)
        try:
            value = bound.evaluate({"i": index, **self.scope})
        except Unbound as unbound:
            raise ValueError(f"`{bound}` needs {unbound.symbol}, which has no value") from None
        except RecursionError:
            raise ValueError(f"`{bound}` depends on the values that it bounds") from None
        if np.asarray(value).dtype.kind not in "biuf" or not np.isfinite(value).all():
            raise ValueError(f"`{bound}` is not a finite number")
        return value

    def _bounds(self) -> tuple[Any, Any]:
        if not (written := self.slot.source.bounds[:2]):
            is_flag = self.slot.dtype is not None and numpy_dtype(self.slot.dtype) == bool
            return (-1, 1) if self.is_float else (0, 2 if is_flag else 4)
        low, high = map(self._evaluate, written)
        if self.case.raises and np.ndim(low) + np.ndim(high):
            low, high = np.min(low, initial=0), np.max(high, initial=1)
        np.broadcast_to(low, self.shape), np.broadcast_to(high, self.shape)
        if self._kind == "normal" and np.any(high < 0):
            raise ValueError("`normal` is [mean, std], and std cannot be negative")
        if self._kind == "uniform" and not np.all((high >= low) & np.isfinite(high - low)):
            raise ValueError("`uniform` is [low, high], with the lower end first")
        room = 2 if self.slot.source.excluding else 1
        if self._kind == "integers" and all(self.shape) and np.any(high - low < room):
            if self.case.raises:
                return low, low + room
            raise ValueError("`integers` is [low, high] with high excluded, and this one is empty")
        return low, high

    def _fresh(self) -> Array:
        if self.slot.written is not None:
            written = np.asarray(self.slot.written)
            return written.reshape(self.shape) if written.ndim else np.full(self.shape, written)
        rng = generator(self.seed[0], self.case.id, self.key, self.seed[1])
        low, high = self._bounds()
        if self._kind == "normal":
            return low + high * rng.standard_normal(self.shape)
        if self._kind == "uniform":
            return low + (high - low) * rng.random(self.shape)
        skipped = self._excluded(low, high)
        values = np.floor(low + (high - low - (skipped is not None)) * rng.random(self.shape))
        return values if skipped is None else values + (values >= skipped)

    def _excluded(self, low: Any, high: Any) -> Any:
        excluding = self.slot.source.excluding
        value = self._evaluate(excluding) if excluding else None
        return value if excluding and np.all((low <= value) & (value < high)) else None

    def _overwrite(self, values: Array, overwrite: Overwrite, dry: bool = False) -> None:
        at: Any = overwrite.at
        if isinstance(at, tuple):
            at = tuple(slice(None) if index is None else index for index in at)
        elif at == "all" or not values.size:
            at = ...
        else:
            flat = {"first": 0, "middle": values.size // 2, "last": values.size - 1}[at]
            at = np.unravel_index(flat, values.shape)
        try:
            values[at]
        except IndexError:
            raise ValueError(f"`set` reaches outside the shape {list(self.shape)}") from None
        new = np.broadcast_to(self._end(overwrite.value), values.shape)[at]
        if not dry:
            values[at] = new

    def _end(self, value: float | str) -> Any:
        if not isinstance(value, str):
            if not self.is_float and not float(value).is_integer():
                raise ValueError(f"`set` cannot put {value} into integers")
            return value
        if self._kind not in ("uniform", "integers"):
            raise ValueError(f"`{value}` goes with `uniform` or `integers`")
        low, high = self._bounds()
        if self._kind == "uniform":
            return low if value == "low" else high
        skipped = self._excluded(low, high)
        return low + (low == skipped) if value == "low" else high - 1 - (high - 1 == skipped)
