"""Everything that is expected of one case in one dtype. Each part is computed once, on demand."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property

import numpy as np

from opcheck.cases.case import Case
from opcheck.cases.lazy_values import generator
from opcheck.errors import InvalidEntry
from opcheck.expr.expression import Expression, Unbound, Unevaluable
from opcheck.expr.functions import TensorLike
from opcheck.generate.values import generate
from opcheck.oracle import allowance, conditioning
from opcheck.oracle.allowance import ROUNDINGS, Expected, finite
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.tensors.dtypes import FLOATS, name_of, widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.ragged import Array, Tensor, map_values, offsets_of, values_of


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
    """Its properties raise BrokenReference."""

    def __init__(self, reference: Reference, dtype: str, seed: int) -> None:
        self.reference, self.dtype, self.seed = reference, dtype, seed
        self.case: Case = reference.case
        self.precision = FLOATS.get(dtype, FLOATS["float64"])
        self._variations: dict[Hashable, Oracle] = {}

    def rng(self, *purpose: object) -> np.random.Generator:
        return generator(self.seed, self.case.id, "oracle", *purpose)

    def varied(self, name: Hashable, inputs: Callable[[], Mapping[str, Tensor]]) -> "Oracle":
        """The oracle of this case on other values of the same shapes."""
        if name not in self._variations:
            self._variations[name] = other = Oracle(self.reference, self.dtype, self.seed)
            other.inputs = self.inputs | dict(inputs())
        return self._variations[name]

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
        self.reference.verify(outputs)
        return outputs

    def dtype_of(self, key: str) -> str:
        """Of an output."""
        declared, values = self.case.spec.outputs[name_in(key)].dtype, values_of(self.outputs[key])
        is_mixed = values.dtype.kind == "f" and self.dtype not in FLOATS
        return declared or (name_of(values.dtype) if is_mixed else self.dtype)

    @cached_property
    def floats(self) -> dict[str, Array]:
        """The values of the float outputs."""
        keys = [key for key in self.outputs if self.dtype_of(key) in FLOATS]
        return {key: values_of(self.outputs[key]).astype(np.float64) for key in keys}

    @cached_property
    def sensitivity(self) -> dict[str, Array]:
        if self.case.rule(self.dtype).exact:
            return {key: np.zeros(values.shape) for key, values in self.floats.items()}
        return conditioning.sensitivity(self.reference, self.wide, self.floats, self.rng("draws"))

    @cached_property
    def growth(self) -> conditioning.Growth:
        return conditioning.growth(self.reference, self.wide, self.floats, self.rng("terms"))

    @cached_property
    def scales(self) -> dict[str, Array]:
        floor = self.floor
        with np.errstate(all="ignore"):
            return {
                key: allowance.magnitude(np.abs(finite(y)) + self.sensitivity[key], floor)
                for key, y in self.floats.items()
            }

    def derived(self, key: str) -> Expected:
        """A float output under the derived allowance, whatever the case writes."""
        growth = max(self.growth.outputs[key], self.case.rule(self.dtype).growth)
        return allowance.derived(
            self.floats[key], self.dtype_of(key), self.precision, self.scales[key], growth
        )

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
