"""Finite differences of the reference, with its inputs and outputs laid out as two vectors."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from opcheck.cases.lazy_values import generator
from opcheck.oracle.allowance import finite, rms
from opcheck.oracle.cached import cached_property
from opcheck.oracle.conditioning import signed
from opcheck.oracle.gradient_scale import gradient_scales
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor, values_of, with_values

STEPS = (2.0**-17, 2.0**-22, 2.0**-27)
U = 2.0**-53
_POINTS = (-2, -1, 1, 2)
# From the changes at those points to 12 times the first difference, and to the third and fourth.
_STENCILS = np.array([[1, -8, 8, -1], [-0.5, 1, -1, 0.5], [1, -4, -4, 1]])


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
        """It may be a view of the one array."""
        if len(self.spans) == 1 and (only := arrays[next(iter(self.spans))]).size == self.size:
            return np.asarray(only, np.float64).ravel()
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


@dataclass
class Slope:
    """The derivative of every output element along one direction."""

    span: slice
    direction: Array  # within the span; zero outside it
    values: Array
    kinks: Array  # the output elements that are not smooth along the way
    is_finite: Array  # the output elements that were, all the way
    noise_with: Callable[[Array], Array]  # a bound on the error of `values`, given the outputs'
    rounding: Callable[[], Array]  # the outputs' error, which costs calls of the reference

    @cached_property
    def noise(self) -> Array:
        return self.noise_with(self.rounding())

    def along(self, cotangent: Array, rounding: Array | None = None) -> tuple[float, float]:
        """What <gradient, direction> must be for this cotangent, and how well that is known."""
        noise = self.noise if rounding is None else self.noise_with(rounding)
        return float(cotangent.dot(self.values)), 4 * norm(cotangent * noise)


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
        self._finite_x = x = finite(self.x)
        for span in self.inputs.spans.values():
            size = rms(x[span])
            self.reach[span] = least = min(1.0, size) or 1.0
            # A step must not vanish in the rounding of a huge element.
            if size * math.sqrt(span.stop - span.start) * 2.0**-12 > least:
                self.reach[span] = np.maximum(least, np.abs(x[span]) * 2.0**-12)
        self.moves_all = x is self.x
        if not self.moves_all:
            self.reach *= np.isfinite(self.x)

    @cached_property
    def direction(self) -> Array:
        oracle, draws = self.oracle, self.oracle.signed("direction", self.x.size)
        for key, span in self.inputs.spans.items() if oracle.rows else ():
            if key not in oracle.split_axes:  # the same in every slice, so that its slopes add up
                rng = generator(oracle.seed, oracle.case.id, "shared direction", key)
                draws[span] = signed(rng, span.stop - span.start)
        return draws * self.reach

    @cached_property
    def rounding(self) -> Array:
        """A bound on the error of each output element."""
        growth = max([1.0, *(each / 8 for each in self.oracle.growth.outputs.values())])
        return 2 * U * growth * self.outputs.pack(self.oracle.rough_scales)

    @cached_property
    def least_rounding(self) -> Array:
        """No more than `rounding`, and known without a call of the reference."""
        return 2 * U * (np.abs(finite(self.y)) + self.oracle.floor)

    @cached_property
    def y(self) -> Array:
        return self.outputs.pack(self.oracle.floats)

    def change(self, span: slice, step: float, direction: Array | None = None) -> Array:
        """One step along the case's own random direction or another, as far as float64 takes it."""
        direction = self.direction if direction is None else direction
        x, change = self._finite_x[span], step * direction[span]
        change += x
        change -= x
        return change

    @cached_property
    def size(self) -> float:
        """Of the largest input or output, and at least 1."""
        return max(float(np.abs(finite(each)).max(initial=1)) for each in (self.x, self.y))

    def tensors(self, x: Array) -> dict[str, Tensor]:
        """All the inputs, with these values in those that are differentiated."""
        tensors, shapes = self.oracle.wide.copy(), self.inputs.shapes
        for key, span in self.inputs.spans.items():
            tensors[key] = with_values(tensors[key], x[span].reshape(shapes[key]))
        return tensors

    def at(self, x: Array) -> Array:
        """The outputs; all NaN where `x` leaves the op's domain or changes a shape."""
        if not self.outputs.size:
            return self.y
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
        if span.stop - span.start == x.size:
            return self.at(x + change)
        moved = x.copy()
        moved[span] += change
        return self.at(moved)

    def slope(self, span: slice, step: float, direction: Array | None = None) -> Slope:
        """By five points, along the case's own random direction unless another is given."""
        with np.errstate(all="ignore"):
            change, rises = self.change(span, step, direction), np.empty((4, self.y.size))
            for rise, k in zip(rises, _POINTS, strict=True):
                np.subtract(self._moved(self.x, span, k * change), self.y, out=rise)
            found = _STENCILS @ rises
            values, (smooth, third, fourth) = found[0] / (12 * step), np.abs(found, out=found)
            rough = third + fourth
            rough /= step
            known = finite(values)
            smooth *= 1e-6 / (12 * step)
            smooth += 1e-6 * rms(known)
            if np.count_nonzero(kinks := ~(rough <= smooth)):
                kinks = self._kinks(rough, smooth, rises, step)
            # An output that one element leaves untouched adds no error, unless none moved at all.
            counts: Array | None = None
            if span.stop - span.start <= 1 and (moved := rises[[0, -1]].any(0)).any():
                counts = np.asarray(moved)

        def noise_with(rounding: Array) -> Array:
            with np.errstate(all="ignore"):
                return finite(rough + (rounding if counts is None else rounding * counts) / step)

        parts = change / step, known, kinks, np.isfinite(rough)
        return Slope(span, *parts, noise_with, lambda: self.rounding)

    def _kinks(self, rough: Array, smooth: Array, rises: Array, step: float) -> Array:
        kinks = ~(rough <= smooth + 64 * self.least_rounding / step)
        if (kinks & (rough < np.inf)).any():  # no rounding explains a NaN
            kinks = ~(rough <= smooth + 64 * self.rounding / step)
        # The middle of three ties moves in a straight line, but the one before it does not.
        kinks[1:] |= kinks[:-1] & rises[[0, -1], 1:].any(0) & (self.y[1:] == self.y[:-1])
        return kinks

    def smoothest(self, span: slice) -> tuple[float, Slope]:
        """The longest step that steers clear of kinks, as far as a shorter one would."""
        step, best = STEPS[0], self.slope(span, STEPS[0])
        for shorter in STEPS[1:] if np.count_nonzero(best.kinks) else ():
            known = np.isfinite(self.y)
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
