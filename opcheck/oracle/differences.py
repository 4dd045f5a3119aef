"""Finite differences of the reference, with its inputs and outputs laid out as two vectors."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from opcheck.oracle.allowance import finite, rms
from opcheck.oracle.gradient_scale import gradient_scales
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor, values_of, with_values

STEPS = (2.0**-17, 2.0**-22, 2.0**-27)
U = 2.0**-53


class Packing:
    """Several tensors, one after the other in a vector."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.shapes = {key: array.shape for key, array in arrays.items()}
        self.spans: dict[str, slice] = {}
        self.size = 0
        for key, array in arrays.items():
            self.spans[key] = slice(self.size, self.size + array.size)
            self.size += array.size

    def pack(self, arrays: Mapping[str, Array]) -> Array:
        vector = np.empty(self.size)
        for key, span in self.spans.items():
            vector[span] = arrays[key].ravel()
        return vector

    def unpack(self, vector: Array) -> dict[str, Array]:
        return {key: vector[span].reshape(self.shapes[key]) for key, span in self.spans.items()}

    def span_of(self, name: str) -> slice:
        """All the tensors of one input, which may be a list."""
        spans = [span for key, span in self.spans.items() if name_in(key) == name]
        return slice(spans[0].start, spans[-1].stop)


@dataclass(frozen=True)
class Slope:
    """The derivative of every output element along one direction."""

    span: slice
    direction: Array  # within the span; zero outside it
    values: Array
    noise: Array  # a bound on the error of `values`
    kinks: Array  # the output elements that are not smooth along the way
    is_finite: Array  # the output elements that were, all the way

    def along(self, cotangent: Array) -> tuple[float, float]:
        """What <gradient, direction> must be for this cotangent, and how well that is known."""
        return float(cotangent @ self.values), 4 * norm(cotangent * self.noise)


def norm(vector: Array) -> float:
    return rms(vector) * math.sqrt(vector.size)


class Differences:
    """Of the float outputs, with respect to the inputs in `names`."""

    def __init__(self, oracle: Oracle, names: Iterable[str]) -> None:
        self.oracle, self.names = oracle, list(names)
        arrays = {
            k: values_of(t) for n in self.names for k, t in oracle.wide.items() if name_in(k) == n
        }
        self.inputs = Packing(arrays)
        self.outputs = Packing({k: values_of(oracle.output_shapes[k]) for k in oracle.float_keys})
        self.x = self.inputs.pack(arrays)
        scales = gradient_scales(oracle)
        self.scale = None if scales is None else self.outputs.pack(scales)
        self.reach = np.empty(self.x.size)  # how far each element is moved, per unit of step
        for span in self.inputs.spans.values():
            self.reach[span] = min(1.0, rms(finite(self.x[span]))) or 1.0
        # A step must not vanish in the rounding of a huge element.
        self.reach = np.maximum(self.reach, np.abs(finite(self.x)) * 2.0**-12) * np.isfinite(self.x)

    @cached_property
    def direction(self) -> Array:
        return signed(self.oracle.rng("direction"), self.x.size) * self.reach

    @cached_property
    def rounding(self) -> Array:
        """A bound on the error of each output element."""
        growth = max([1.0, *(each / 8 for each in self.oracle.growth.outputs.values())])
        return 2 * U * growth * self.outputs.pack(self.oracle.rough_scales)

    @cached_property
    def y(self) -> Array:
        return self.outputs.pack(self.oracle.floats)

    def change(self, span: slice, step: float, direction: Array | None = None) -> Array:
        """One step along the case's own random direction or another, as far as float64 takes it."""
        x = finite(self.x[span])
        return (x + step * (self.direction if direction is None else direction)[span]) - x

    @cached_property
    def size(self) -> float:
        """Of the largest input or output, and at least 1."""
        return max(float(np.abs(finite(each)).max(initial=1)) for each in (self.x, self.y))

    def tensors(self, x: Array) -> dict[str, Tensor]:
        """All the inputs, with these values in those that are differentiated."""
        wide = self.oracle.wide
        return wide | {key: with_values(wide[key], v) for key, v in self.inputs.unpack(x).items()}

    def at(self, x: Array) -> Array:
        """The outputs; all NaN where `x` leaves the op's domain or changes a shape."""
        try:
            outputs = self.oracle.reference(self.tensors(x))
            y = self.outputs.pack({key: values_of(outputs[key]) for key in self.outputs.spans})
        except (BrokenReference, ValueError):
            return np.full(self.y.size, np.nan)
        if self.scale is None:
            return y
        with np.errstate(all="ignore"):
            return np.where(self.scale == 1, y, self.y + self.scale * (y - self.y))

    def _moved(self, x: Array, span: slice, change: Array | float) -> Array:
        moved = x.copy()
        moved[span] += change
        return self.at(moved)

    def slope(self, span: slice, step: float, direction: Array | None = None) -> Slope:
        """By five points, along the case's own random direction unless another is given."""
        with np.errstate(all="ignore"):
            change = self.change(span, step, direction)
            d2, d1, u1, u2 = (
                self._moved(self.x, span, k * change) - self.y for k in (-2, -1, 1, 2)
            )
            near, far = u1 - d1, u2 - d2
            values = (8 * near - far) / (12 * step)
            rough = (np.abs(far - 2 * near) / 2 + np.abs(u2 + d2 - 4 * (u1 + d1))) / step
            rounding = self.rounding / step
            smooth = 1e-6 * (np.abs(values) + rms(finite(values))) + 64 * rounding
            kinks, moved = ~(rough <= smooth), (u2 != 0) | (d2 != 0)
            # The middle of three ties moves in a straight line, but the one before it does not.
            kinks[1:] |= kinks[:-1] & moved[1:] & (self.y[1:] == self.y[:-1])
            # An output that one element leaves untouched adds no error, unless none moved at all.
            noise = finite(rough + rounding * (moved | ~moved.any() | (span.stop - span.start > 1)))
        return Slope(span, change / step, finite(values), noise, kinks, np.isfinite(rough))

    def smoothest(self, span: slice) -> tuple[float, Slope]:
        """The longest step that steers clear of kinks, as far as a shorter one would."""
        known = np.isfinite(self.y)
        step, best = STEPS[0], self.slope(span, STEPS[0])
        for shorter in STEPS[1:]:
            if (kinks := np.count_nonzero(best.kinks & known)) <= 0.01 * self.y.size:
                break
            slope = self.slope(span, shorter)
            if np.count_nonzero(slope.kinks & known) > kinks / 2:
                break  # the inputs lie on the kinks, not near them
            step, best = shorter, slope
        return step, best

    def central(self, x: Array, cotangent: Array, index: int, step: float) -> float:
        """One element of the gradient at `x`, by two points."""
        if not self.reach[index]:
            return math.nan
        change = (x[index] + step * self.reach[index]) - x[index]
        span = slice(index, index + 1)
        with np.errstate(all="ignore"):
            rise = self._moved(x, span, change) - self._moved(x, span, -change)
            return float(np.where(cotangent != 0, rise, 0.0) @ cotangent / (2 * change))

    def element(self, cotangent: Array, index: int, step: float) -> tuple[float, float]:
        """One element of the gradient by five points, and a bound on its error."""
        slope = self.slope(slice(index, index + 1), step)
        if not (direction := float(slope.direction[0])):
            return math.nan, math.inf
        value, noise = slope.along(cotangent)
        return value / direction, noise / abs(direction)


def signed(rng: np.random.Generator, size: int) -> Array:
    """Random signs on sizes from 0.5 to 1: no element is too small to count."""
    draws = rng.random(size) - 0.5
    return np.copysign(0.5 + np.abs(draws), draws)
