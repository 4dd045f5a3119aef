"""The values of one input tensor: written out, or drawn from the seed."""

import hashlib
import math
import unicodedata
from typing import Any

import numpy as np

from opcheck.cases.case import InputInfo, Offsets
from opcheck.cases.unique_integers import distinct, overwrite_uniquely, require_enough
from opcheck.errors import KeyPath, shown
from opcheck.expr.evaluation import Scope, truth
from opcheck.expr.expression import Expression, Unbound
from opcheck.expr.functions import PLAIN, TensorLike
from opcheck.formats.arrays import filled
from opcheck.formats.model import ErrorLocation
from opcheck.spec.distribution import Overwrite
from opcheck.spec.tensor_dtype import T
from opcheck.tensors.dtypes import ANY_FLOAT, POWERS_OF_TWO, QUANTISED, cast, range_of
from opcheck.tensors.ragged import Array

_LARGEST = 1e300  # so that high - low is finite too
_USUAL = {"float4_e2m1fn": (-6, 6), POWERS_OF_TWO: (0.2, 5), "bool": (0, 2)}


def generator(seed: int, *purpose: object) -> "np.random.Generator":
    """A stream of its own for each purpose, the same on every machine."""
    # An accent may be saved as one character or as two.
    text = unicodedata.normalize("NFC", "\0".join(map(str, (seed, *purpose))))
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
    return np.random.default_rng(int.from_bytes(digest))


class LazyValues(TensorLike):
    """Its values are made when first asked for, by a condition, a bound or the run."""

    def __init__(
        self, key: str, info: InputInfo, stream: tuple[Any, ...], scope: Scope, lenient: bool
    ) -> None:
        self.key, self.info, self.scope, self.lenient = key, info, scope, lenient
        self.name, _, index = key.partition("[")
        self.index = int(index[:-1] or 0)
        self.is_written = info.written is not None and not info.overwrite
        self.is_float = info.dtype is None or info.dtype in ANY_FLOAT
        self._place: KeyPath = ("inputs", self.name, self.index) if index else ("inputs", self.name)
        self._stream = stream
        self._values: Array | None = None
        self._is_drawing = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.info.shape

    @property
    def offsets(self) -> Offsets:
        return self.info.offsets

    @property
    def dtype(self) -> str:
        return T if self.info.is_tested else self.info.dtype or T

    @property
    def was_drawn(self) -> bool:
        return self._values is not None and self.info.written is None

    @property
    def described(self) -> str:
        if self._values is not None:
            return f"{self.key} = {shown(self._values.ravel()[:13].tolist())}"
        lengths = (
            f" and lengths {shown(np.diff(self.offsets[-1]).tolist())}" if self.offsets else ""
        )
        return f"{self.key} has shape {list(self.shape)}{lengths}"

    def check(self) -> None:
        """Finds what would go wrong in `values`, without taking the memory."""
        if self._values is None and self._is_unique and self.info.overwrite and not self.lenient:
            self.values  # noqa: B018 (only a draw shows whether `set` repeats an integer)
        if self._values is None and (self.info.overwrite or self.info.source.bounds):
            with ErrorLocation(*self._place, self._kind):
                self._bounds()
            for index, overwrite in enumerate(self.info.overwrite):
                with ErrorLocation(*self._place, "set", index):
                    self._overwritten(overwrite)

    @property
    def values(self) -> Array:
        """In float64 or int64."""
        if self._values is None:
            with ErrorLocation(*self._place):
                if self._is_drawing:
                    raise ValueError("its bounds depend on its own values; write numbers")
                self._is_drawing = True
                try:
                    values = cast(
                        self._fitted(self._fresh()), "float64" if self.is_float else "int64"
                    )
                    self._values = self._finished(values)
                finally:
                    self._is_drawing = False
        return self._values

    def _fitted(self, values: Array) -> Array:
        """One source of values serves all the dtypes of a flexible input."""
        if self.is_float or not self.info.is_flexible or self.info.written is not None:
            return values
        if self.info.dtype == "bool":
            return values > 0
        least, most = range_of(self.info.dtype or "")
        signed = values if least < 0 else np.abs(values)
        return np.clip(np.rint(signed), least, min(most, 2**62))

    @property
    def _is_unique(self) -> bool:
        return self.info.unique and self.info.source.kind == "integers"

    def _finished(self, values: Array) -> Array:
        """With `set` applied, and with one value for all the elements that share their memory."""
        view = self.info.view
        shared = view.shared(self.shape) if view and view.may_overlap(self.shape) else None
        for overwrite in self.info.overwrite:
            at, new = self._overwritten(overwrite)
            if self._is_unique and shared is None and not self.lenient:
                overwrite_uniquely(values, at, new, *self._bounds())
            values[at if shared is None else np.unravel_index(shared[at], self.shape)] = new
        return values if shared is None else values.ravel()[shared]

    @property
    def _kind(self) -> str:
        return self.info.source.kind or ("uniform" if self.is_float else "integers")

    def _fresh(self) -> Array:
        if self.info.written is not None:
            return filled(self.info.written, self.shape)
        rng, (low, high) = generator(*self._stream), self._bounds()
        if self._kind == "normal":
            return low + high * rng.standard_normal(self.shape)
        if self._kind == "uniform":
            return low + (high - low) * rng.random(self.shape)
        skipped = self._excluded(low, high)
        count = high - low - (skipped is not None)
        if self._is_unique and np.ndim(count) == 0 and count >= math.prod(self.shape):
            values = low + distinct(rng, int(count), self.shape)
        else:
            values = np.floor(low + count * rng.random(self.shape))
        return values if skipped is None else values + (values >= skipped)

    def _bounds(self) -> tuple[Any, Any]:
        """An empty tensor needs none, and an invalid call may leave the spec's without a value."""
        if (written := self.info.source.bounds) and 0 not in self.shape:
            try:
                return self._checked(self._evaluate(written[0]), self._evaluate(written[1]))
            except ValueError:
                if not self.lenient or not any(bound.names for bound in written):
                    raise
        return self._usual_bounds

    @property
    def _usual_bounds(self) -> tuple[float, float]:
        dtype = self.info.dtype or "float64"
        if dtype in _USUAL or self.is_float:
            return _USUAL.get(dtype, (-1, 1))
        least, most = range_of(dtype)
        if self.info.is_tested:
            return max(least, -9), min(most + 1, 10)
        # These stand for values, which use the whole range. The others may be indices.
        is_whole = dtype in QUANTISED and (self.info.is_flexible or most < 16)
        return (least, most + 1) if is_whole else (0, 4)

    def _evaluate(self, bound: Expression) -> Any:
        try:
            scope = {"i": self.index, **self.scope} if "i" in bound.names else self.scope
            value = bound.evaluate(scope)
        except Unbound as unbound:
            raise ValueError(f"`{bound}` needs {unbound.symbol}; set it under `dims`") from None
        if type(value) not in PLAIN:
            if (value := np.asarray(value)).dtype.kind not in "biuf":
                raise ValueError(f"`{bound}` is not a number; write one")
            if np.broadcast_shapes(value.shape, self.shape) != self.shape:
                raise ValueError(f"`{bound}` has more axes than the tensor; write one number")
            value = value.astype(np.float64)
        if not truth(abs(value) < _LARGEST):
            raise ValueError(f"`{bound}` is not a finite number; write one, or use `set`")
        return value

    def _checked(self, low: Any, high: Any) -> tuple[Any, Any]:
        kind = self._kind
        if kind == "normal" and not truth(high >= 0):
            raise ValueError("it is [mean, std]; make std 0 or more")
        if kind == "uniform" and not truth(high >= low):
            raise ValueError("it is [low, high]; write the lower end first")
        if kind != "integers":
            return low, high
        if not truth(low % 1 == 0) or not truth(high % 1 == 0):
            raise ValueError("it is [low, high]; write whole numbers")
        if not truth(high - low >= 1 + (self._excluded(low, high) is not None)):
            raise ValueError("it is [low, high] with high excluded; leave it some value")
        least, most = range_of(self.info.dtype or "float64")
        if self._is_unique and not self.lenient:
            skips = self._excluded(low, high) is not None
            require_enough(high - low - skips, math.prod(self.shape))
        is_outside = not truth(low >= least) or not truth(high - 1 <= most)
        if is_outside and not self.is_float and not self.info.is_flexible:
            raise ValueError(f"it reaches outside {self.info.dtype}; narrow it")
        return low, high

    def _excluded(self, low: Any, high: Any) -> Any:
        if not (excluding := self.info.source.excluding) or 0 in self.shape:
            return None
        try:
            value = self._evaluate(excluding)
        except ValueError:
            if not self.lenient:
                raise
            return None
        return value if truth(low <= value) and truth(value < high) else None

    def _overwritten(self, overwrite: Overwrite) -> tuple[Any, Any]:
        """The index of the elements, and their new values."""
        at: Any = overwrite.at
        size = math.prod(self.shape)
        if isinstance(at, tuple):
            at = tuple(n if isinstance(n, int) else slice(*n or [None]) for n in at)
        elif at == "all" or not size:
            at = ...
        else:
            at = np.unravel_index(
                {"first": 0, "middle": size // 2, "last": size - 1}[at], self.shape
            )
        new = np.broadcast_to(self._end(overwrite.value), self.shape)
        try:
            return at, new[at]
        except (IndexError, OverflowError):
            raise ValueError(f"it reaches outside {list(self.shape)}; correct `at`") from None

    def _end(self, value: float | str) -> Any:
        if not isinstance(value, str):
            least, most = range_of(self.info.dtype or "float64")
            if not self.is_float and not (least <= value <= most and value % 1 == 0):
                raise ValueError(f"{shown(value)} is no {self.info.dtype}; correct it")
            return float(value) if self.is_float else int(value)
        if self._kind not in ("uniform", "integers"):
            raise ValueError(f"`{value}` goes with `uniform` or `integers`; write a number")
        low, high = self._bounds()
        if self._kind == "integers":
            skipped = self._excluded(low, high)
            low, high = low + (low == skipped), high - 1 - (high - 1 == skipped)
        return self._fitted(np.asarray(low if value == "low" else high))
