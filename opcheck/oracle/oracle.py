"""What is expected of one case in one dtype: the right outputs, each with its allowance."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Self

import numpy as np

from opcheck.expr.expression import Expression, Unbound, Unevaluable
from opcheck.oracle import allowance, conditioning
from opcheck.oracle.allowance import ROUNDINGS, Expected, finite
from opcheck.oracle.cached import cached_property
from opcheck.oracle.evaluation import Evaluation
from opcheck.oracle.first_look import first_look
from opcheck.oracle.integer_terms import IntegerTerms
from opcheck.oracle.reference import BrokenReference
from opcheck.oracle.scope import scope_at
from opcheck.tensors.dtypes import (
    Precision,
)
from opcheck.tensors.ragged import Array, values_of


class Oracle(Evaluation):
    """Adds what is measured on the reference, and the allowances that follow from it."""

    @cached_property
    def _widened(self) -> dict[str, Expected]:
        return {}

    @cached_property
    def _first_growth(self) -> list[conditioning.Growth]:
        """The slices of a case share this list, so that only one of them counts the terms."""
        return []

    def slices(self) -> Iterator[Self]:
        for part in super().slices():
            part._first_growth = self._first_growth
            yield part

    @property
    def looks_first(self) -> bool:
        """Whether the narrowest allowance is tried before the real one is measured.

        That spares most calls of the reference, but the ratio of a pass is then an upper bound.
        """
        return self.case.in_series or self.is_large

    def first_look(self, key: str, got: Array, want: Array | None = None) -> float | None:
        """The ratio of a float output that is plainly tight. `want` replaces its right values."""
        growth = max(1.0, self.case.rule(self.dtype).growth)
        dtype, arithmetic = self.dtype_of(key), self.arithmetic_of(key)
        want = self.floats[key] if want is None else want
        return first_look(got, want, dtype, arithmetic, growth, self.floor)

    @cached_property
    def sensitivity(self) -> dict[str, Array]:
        if self.case.rule(self.dtype).exact:
            return {key: np.zeros(values.shape) for key, values in self.floats.items()}
        found = conditioning.sensitivity(self.reference, self.wide, self.floats, self.rng("draws"))
        return self._integer_terms.raised(found)

    @cached_property
    def _integer_terms(self) -> IntegerTerms:
        rng = partial(self.rng, "integers")
        return IntegerTerms(self.inputs, self.floats, self.outputs_at, rng)

    @cached_property
    def growth(self) -> conditioning.Growth:
        if self.rows is not None and self._first_growth:
            return self._first_growth[0]
        found = conditioning.growth(self.reference, self.wide, self.floats, self.rng("terms"))
        for key, factor in self._integer_terms.growth.items():
            found.outputs[key] = max(found.outputs[key], factor)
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
            self.floats[key], self.dtype_of(key), self.arithmetic_of(key), scale, growth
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
                    self.expected[key], self.arithmetic_of(key), self.rounding[key], extra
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
        try:
            return abs(float(floor.evaluate(scope_at(self.case, self.outputs | self.wide))))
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
    def peaks(self) -> dict[str, float]:
        """The largest finite size in each float output."""
        return {key: float(np.abs(finite(y)).max(initial=0)) for key, y in self.floats.items()}

    @cached_property
    def overflows(self) -> bool:
        return self.overflows_in(self.precision)

    def overflows_in(self, precision: Precision) -> bool:
        """Whether a correct kernel's intermediates may run out of range."""
        largest = max(self.peaks.values(), default=0)
        exploded = largest > 1e30 and not all(np.isfinite(y).all() for y in self.floats.values())
        return bool(largest > precision.largest / 4 or exploded)

    def ill_conditioned(self, key: str) -> bool:
        """Whether rounding alone may change this float output beyond recognition."""
        roundoff = self.arithmetic_of(key).working.roundoff
        noise = ROUNDINGS * roundoff * self.sensitivity[key].max(initial=0)
        return bool(noise > 0.5 * self.peaks[key])
