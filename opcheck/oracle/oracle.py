"""Everything that is expected of one case in one dtype. Each part is computed once, on demand."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property

import numpy as np

from opcheck.cases.case import Case
from opcheck.cases.lazy_values import generator
from opcheck.errors import InvalidEntry
from opcheck.expr.expression import Expression, Unbound, Unevaluable
from opcheck.expr.functions import TensorLike
from opcheck.generate.values import generate
from opcheck.oracle import allowance, conditioning
from opcheck.oracle.allowance import ROUNDINGS, Arithmetic, Expected, finite
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.oracle.split import Split, agree, find_split, take
from opcheck.tensors.dtypes import FLOATS, OPERANDS, name_of, widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.ragged import Array, Tensor, map_values, offsets_of, values_of

_SLICE = 2**16  # elements: the arrays of a slice stay in the processor's cache
_CONFIRMABLE = 2**25  # elements: beyond this, one call on all rows takes gigabytes


class _Finite(TensorLike):
    """A tensor as a floor sees it: with 0 for NaN and infinity."""

    is_written = True

    def __init__(self, tensor: Tensor) -> None:
        self._tensor = tensor

    @property
    def shape(self) -> tuple[int, ...]:
        return values_of(self._tensor).shape

    @property
    def offsets(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(level.tolist()) for level in offsets_of(self._tensor))

    @property
    def values(self) -> Array:
        return finite(values_of(self._tensor))


class Oracle:
    """Its properties raise BrokenReference. `compute` is what a kernel declares of its products."""

    def __init__(
        self, reference: Reference, dtype: str, seed: int, compute: str | None = None
    ) -> None:
        self.reference, self.dtype, self.seed, self.compute = reference, dtype, seed, compute
        self.case: Case = reference.case
        self.precision = FLOATS.get(dtype, FLOATS["float64"])
        if compute:
            self.precision = self.precision.narrowed(OPERANDS[compute])
        self.arithmetic = Arithmetic(self.precision, OPERANDS[compute].roundoff if compute else 0)
        self.rows: slice | None = None  # which of a large case's rows this is about
        self.split_axes: dict[str, int] = {}  # along which, by input
        self._variations: dict[Hashable, Oracle] = {}
        self._widened: dict[str, Expected] = {}
        self._first_growth: list[conditioning.Growth] = []  # shared by the slices of a case

    def rng(self, *purpose: object) -> np.random.Generator:
        part = [] if self.rows is None else [self.rows.start]
        return generator(self.seed, self.case.id, "oracle", *purpose, *part)

    def on(self, inputs: Mapping[str, Tensor], compute: str | None) -> "Oracle":
        other = Oracle(self.reference, self.dtype, self.seed, compute)
        other.case, other.inputs = self.case, dict(inputs)
        return other

    def varied(self, name: Hashable, inputs: Callable[[], Mapping[str, Tensor]]) -> "Oracle":
        """The oracle of this case on other values of the same shapes."""
        if self.split:  # too large to keep
            return self.on(self.inputs | dict(inputs()), self.compute)
        if name not in self._variations:
            self._variations[name] = self.on(self.inputs | dict(inputs()), self.compute)
        return self._variations[name]

    @cached_property
    def _sizes(self) -> dict[str, int]:
        return {key: values_of(tensor).size for key, tensor in self.inputs.items()}

    @property
    def is_large(self) -> bool:
        return self.rows is not None or sum(self._sizes.values()) > _SLICE // 2

    @cached_property
    def split(self) -> Split | None:
        """How a large case divides into slices, each of which is judged and then freed."""
        total, outputs = sum(self._sizes.values()), self.case.spec.outputs.values()
        if self.rows is not None or total < 4 * _SLICE or any(each.compare for each in outputs):
            return None
        largest = max(self._sizes, key=self._sizes.__getitem__)
        if split := find_split(self.reference, self.inputs, largest, shared=total / 8):
            self.reference.verify(split.output_shapes)
        return split

    def slices(self) -> Iterator["Oracle"]:
        split = self.split
        assert split is not None
        shared = sum(size for key, size in self._sizes.items() if key not in split.inputs)
        count = max(2, (sum(self._sizes.values()) - shared) // max(_SLICE, 2 * shared))
        step = math.ceil(split.rows / count)
        for start in range(0, split.rows, step):
            rows = slice(start, min(start + step, split.rows))
            part = self.on(take(self.inputs, split.inputs, rows), self.compute)
            part.rows, part.split_axes, part._first_growth = rows, split.inputs, self._first_growth
            part.output_shapes = dict(take(split.output_shapes, split.outputs, rows))
            yield part

    @cached_property
    def is_split_sound(self) -> bool:
        """Whether one call on all rows agrees with the slices. Asked before blaming a kernel."""
        split = self.split
        assert split is not None
        if sum(self._sizes.values()) > _CONFIRMABLE:
            return True
        whole = self.reference({key: map_values(widen, t) for key, t in self.inputs.items()})
        return all(
            agree(values, values_of(part.outputs[key]))
            for part in self.slices()
            for key, values in take(whole, split.outputs, part.rows or slice(0)).items()
        )

    @cached_property
    def inputs(self) -> dict[str, Tensor]:
        """As a backend gets them."""
        try:
            return generate(self.case, self.seed, self.dtype)
        except InvalidEntry as error:
            raise BrokenReference(f"no inputs could be generated: {error}") from None

    @cached_property
    def wide(self) -> dict[str, Tensor]:
        """As the reference gets them."""
        return {key: map_values(widen, tensor) for key, tensor in self.inputs.items()}

    @cached_property
    def outputs(self) -> dict[str, Tensor]:
        outputs = self.reference(self.wide)
        if self.rows is None:
            self.reference.verify(outputs)
        return outputs

    @cached_property
    def output_shapes(self) -> dict[str, Tensor]:
        """The outputs' shapes and LoDs, for which a large case need not compute their values."""
        return self.split.output_shapes if self.split else self.outputs

    def dtype_of(self, key: str) -> str:
        """Of an output."""
        declared, values = (
            self.case.spec.outputs[name_in(key)].dtype,
            values_of(self.output_shapes[key]),
        )
        is_mixed = values.dtype.kind == "f" and self.dtype not in FLOATS
        return declared or (name_of(values.dtype) if is_mixed else self.dtype)

    @cached_property
    def float_keys(self) -> list[str]:
        return [key for key in self.output_shapes if self.dtype_of(key) in FLOATS]

    @cached_property
    def floats(self) -> dict[str, Array]:
        """The values of the float outputs."""
        return {key: np.asarray(values_of(self.outputs[key]), float) for key in self.float_keys}

    @cached_property
    def sensitivity(self) -> dict[str, Array]:
        if self.case.rule(self.dtype).exact:
            return {key: np.zeros(values.shape) for key, values in self.floats.items()}
        return conditioning.sensitivity(self.reference, self.wide, self.floats, self.rng("draws"))

    @cached_property
    def growth(self) -> conditioning.Growth:
        if self.rows is not None and self._first_growth:
            return self._first_growth[0]
        found = conditioning.growth(self.reference, self.wide, self.floats, self.rng("terms"))
        self._first_growth += [found] if self.rows is not None else []
        return found

    def _scales(self, sensitivity: Mapping[str, Array]) -> dict[str, Array]:
        with np.errstate(all="ignore"):
            return {
                key: allowance.magnitude(np.abs(finite(y)) + sensitivity.get(key, 0.0), self.floor)
                for key, y in self.floats.items()
            }

    @cached_property
    def scales(self) -> dict[str, Array]:
        return self._scales(self.sensitivity)

    @cached_property
    def rough_scales(self) -> dict[str, Array]:
        """From one draw, where the case is large."""
        if not self.is_large or self.case.rule(self.dtype).exact:
            return self.scales
        rng = self.rng("draws")
        return self._scales(
            conditioning.sensitivity(self.reference, self.wide, self.floats, rng, 1)
        )

    def derived(self, key: str, scales: Mapping[str, Array] | None = None) -> Expected:
        """A float output under the derived allowance, whatever the case writes."""
        growth = max(self.growth.outputs[key], self.case.rule(self.dtype).growth)
        scale = (scales or self.scales)[key]
        return allowance.derived(
            self.floats[key], self.dtype_of(key), self.arithmetic, scale, growth
        )

    def narrowest(self, key: str) -> Expected:
        """Without the sensitivity, which costs calls of the reference and only ever widens."""
        return self.derived(key, self._scales({}))

    @cached_property
    def rounding(self) -> dict[str, Array]:
        return conditioning.rounding(self.reference, self.wide, self.floats, self.rng("rounding"))

    def condition(self, key: str) -> Array:
        """How many roundings of an accumulator the rows of an output may be off by."""
        return conditioning.condition_numbers(self.floats[key], self.sensitivity[key])

    def widest(self, key: str) -> Expected:
        """With all that can be measured, for a result that the usual allowance leaves in doubt."""
        if key not in self._widened:
            with np.errstate(all="ignore"):
                extra = finite(2 * self.condition(key) * np.abs(self.floats[key]))
                self._widened[key] = allowance.widened(
                    self.expected[key], self.arithmetic, self.rounding[key], extra
                )
        return self._widened[key]

    @cached_property
    def floor(self) -> float:
        rule = self.case.rule(self.dtype)
        return rule.floor if rule.later_floor is None else self._at_values(rule.later_floor)

    @cached_property
    def grad_floor(self) -> float:
        floor = self.case.rule(self.dtype).grad_floor
        return 0.0 if floor is None else self._at_values(floor)

    def _at_values(self, floor: Expression) -> float:
        tensors = nest({key: _Finite(t) for key, t in (self.outputs | self.wide).items()})
        scope = dict.fromkeys(self.case.spec.inputs) | self.case.sizes | self.case.constants
        try:
            return abs(float(floor.evaluate(scope | tensors)))
        except (Unbound, Unevaluable, TypeError) as error:
            raise BrokenReference(f"the floor `{floor}` is no number: {error}") from None

    @cached_property
    def expected(self) -> dict[str, Expected]:
        rule = self.case.rule(self.dtype)
        expected = {}
        for key, tensor in self.outputs.items():
            if key not in self.floats or rule.exact:
                expected[key] = allowance.exact(values_of(tensor), self.dtype_of(key))
            elif rule.output:
                expected[key] = allowance.written(self.floats[key], self.dtype_of(key), rule.output)
            else:
                expected[key] = self.derived(key)
        return expected

    @cached_property
    def overflows(self) -> bool:
        """Whether a correct kernel's intermediates may run out of range."""
        largest = max((np.abs(finite(y)).max(initial=0) for y in self.floats.values()), default=0)
        exploded = largest > 1e30 and not all(np.isfinite(y).all() for y in self.floats.values())
        return bool(largest > self.precision.largest / 4 or exploded)

    def ill_conditioned(self, key: str) -> bool:
        """Whether rounding alone may change this float output beyond recognition."""
        noise = ROUNDINGS * self.precision.roundoff * self.sensitivity[key].max(initial=0)
        return bool(noise > 0.5 * np.abs(finite(self.floats[key])).max(initial=0))
