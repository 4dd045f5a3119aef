"""Judges a gradient at ties and kinks, where any subgradient is right, but not any value."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from opcheck.oracle.allowance import ROUNDINGS, finite, rms
from opcheck.oracle.differences import norm
from opcheck.oracle.gradients import Gradients
from opcheck.tensors.ragged import Array

_ALL, _CHOSEN = 48, 24  # so many elements are all tried; of more, so many are chosen
_STEP, _NEARBY, _LOCAL = 2.0**-20, 2.0**-15, 2.0**-26
_POINTS = 16
_CONFIRMED = 4  # how many of the worst elements get the dearer second look
_FLOOR = 1e-4  # of the relative error, which a one-sided difference has itself


@dataclass(frozen=True)
class Violation:
    text: str
    ratio: float
    index: int | None = None  # in the packed gradient


class SubgradientRule:
    """For the cotangent `w`. Only the inputs named by `keys` are moved and judged."""

    def __init__(self, gradients: Gradients, w: Array, keys: Collection[str]) -> None:
        self.gradients, self.differences, self.w = gradients, gradients.differences, w
        self._used = np.flatnonzero(w)
        self.oracle = oracle = gradients.oracle
        self.is_exact = oracle.case.rule(oracle.dtype).exact
        self.roundoff = oracle.precision.roundoff
        self.reach = np.zeros(self.differences.x.size)
        for span in map(self.differences.inputs.spans.__getitem__, keys):
            self.reach[span] = self.differences.reach[span]

    @staticmethod
    def coverage(size: int) -> float | None:
        """The share of a gradient's elements that are judged one by one, if not all."""
        return None if size <= _ALL else _CHOSEN / size

    def violation(self, gradient: Array) -> Violation | None:
        if not self.reach.any():
            return None
        with np.errstate(all="ignore"):
            gradient = np.where(self.reach > 0, gradient, 0.0)
            if (odd := np.flatnonzero(~np.isfinite(gradient))).size:
                return Violation(f"got {gradient[odd[0]]}", np.inf, int(odd[0]))
            return self._by_elements(gradient) or self._by_sums(gradient)

    def _scale(self, gradient: Array) -> float:
        """Of the intermediates, for an op that computes rather than selects."""
        return 0.0 if self.is_exact else 2 * np.abs(gradient).max() + self.oracle.floor

    def _chosen(self, gradient: Array) -> Array:
        places = np.flatnonzero(self.reach)
        if places.size <= _ALL:
            return places
        rng, order = self.oracle.rng("subgradient"), places[np.argsort(gradient[places])]
        used = places[gradient[places] != 0]
        by_lot = [rng.choice(each, _CHOSEN // 3) for each in (used, places) if each.size]
        return np.unique(np.concatenate([order[: _CHOSEN // 6], order[-_CHOSEN // 6 :], *by_lot]))

    def _rise(self, x: Array, y: Array, index: int, step: float) -> Array:
        """The slope along one element of every output that has a cotangent, times that."""
        moved = x.copy()
        moved[index] += step * self.reach[index]
        rise = self.differences.at(moved)[self._used] - y[self._used]
        return rise / (moved[index] - x[index]) * self.w[self._used]

    def _by_elements(self, gradient: Array) -> Violation | None:
        """Each output may contribute anything between its two one-sided derivatives."""
        x, y, scale = self.differences.x, self.differences.y, self._scale(gradient)
        relative = max(ROUNDINGS * self.roundoff, _FLOOR)
        misses = []
        for index in self._chosen(gradient).tolist():
            sides = np.array([self._rise(x, y, index, sign * _STEP) for sign in (1, -1)])
            low, high, got = sides.min(0), sides.max(0), gradient[index]
            allowed = relative * (np.abs(sides).max(0).sum() + scale)
            allowed += (
                self._noise(index, _STEP).max(initial=0) + self.oracle.precision.smallest_normal
            )
            if (excess := max(low.sum() - got, got - high.sum())) > allowed:
                misses.append((excess / allowed, index, low, high, allowed))
        for ratio, index, low, high, allowed in sorted(misses, key=lambda m: -m[0])[:_CONFIRMED]:
            if self._is_confirmed(index, gradient[index], low, high, allowed):
                between = f"between {low.sum() + 0:.4g} and {high.sum() + 0:.4g}"
                return Violation(f"got {gradient[index]:.4g}   want {between}", ratio, index)
        return None

    def _noise(self, index: int, step: float) -> Array:
        rounding = self.differences.rounding[self._used]
        return 4 * np.abs(self.w[self._used]) * rounding / (step * self.reach[index])

    def _is_confirmed(
        self, index: int, got: float, low: Array, high: Array, allowed: float
    ) -> bool:
        """One-sided derivatives bound the subgradients only of a convex or concave output.

        The middle one of three ties is neither, and shows other slopes at points nearby.
        """
        x, rng = self.differences.x, self.oracle.rng("nearby", index)
        margin = 1e-2 * np.maximum(np.abs(low), np.abs(high)) + self._noise(index, _LOCAL)
        margin += 0 if self.is_exact else 1e-2 * allowed
        least, most = low, high
        for _ in range(_POINTS):
            near = x + _NEARBY * self.differences.reach * rng.uniform(-1, 1, x.size)
            y = self.differences.at(near)
            for step in (_LOCAL, 4 * _NEARBY, -4 * _NEARBY):
                slopes = self._rise(near, y, index, step)
                if not ((low - margin <= slopes) & (slopes <= high + margin)).all():
                    return False
            if not self.is_exact:  # the kernel's own rounding may carry it across other kinks
                near += 4 * self.roundoff * finite(x) * rng.standard_normal(x.size)
                slopes = self._rise(near, self.differences.at(near), index, _LOCAL)
                least, most = np.minimum(least, slopes), np.maximum(most, slopes)
        widening = (low - least).sum() + (most - high).sum()
        return bool(max(low.sum() - got, got - high.sum()) > allowed + 3 * widening)

    def _by_sums(self, gradient: Array) -> Violation | None:
        """Moving equal elements together crosses no tie, so that slope has one right value."""
        whole, precision = slice(0, gradient.size), self.oracle.precision
        for direction in self._directions_that_keep_ties():
            slope = self.differences.slope(whole, self.gradients.step, direction)
            if (slope.kinks & (self.w != 0)).any():
                continue
            want, noise = slope.along(self.w)
            got, size = gradient @ slope.direction, np.abs(slope.direction)
            allowed = noise + size @ np.where(gradient != 0, precision.ulp(gradient), 0)
            allowed += max(2 * self.roundoff, _FLOOR) * (size @ np.abs(gradient))
            allowed += ROUNDINGS * self.roundoff * norm(self.w * slope.values)
            allowed += ROUNDINGS * self.roundoff * self._scale(gradient) * norm(size)
            if not self.is_exact:
                allowed += ROUNDINGS * self.roundoff * self._sensitivity(direction, want)
            if abs(got - want) <= allowed:
                return None
            total = f"{got / want:.4g} times" if want else "other than"
            text = f"the gradients of tied elements add up to {total} the upstream gradient"
            return Violation(text, abs(got - want) / allowed)
        return None

    def _sensitivity(self, direction: Array, slope: float) -> float:
        """How far that slope moves when rounding changes the inputs, or makes further ties."""
        x, step, size = self.differences.x, self.gradients.step, 4 * self.roundoff
        changes = []
        for draw in range(3):
            near = x + size * finite(x) * self._by_value("rounded", draw)
            rise = self.differences.at(near + step * direction) - self.differences.at(near)
            changes.append(finite(rise) @ self.w / step - slope)
        return rms(np.array(changes)) / size

    def _by_value(self, *purpose: object) -> Array:
        """Draws from -1 to 1 that are equal for elements of equal size."""
        sizes, which = np.unique(np.abs(finite(self.differences.x)), return_inverse=True)
        return self.oracle.rng("ties", *purpose).uniform(-1, 1, sizes.size)[which]

    def _directions_that_keep_ties(self) -> Iterator[Array]:
        x = finite(self.differences.x)
        reach = np.maximum(min(1.0, rms(x)) or 1.0, np.abs(x) * 2.0**-12) * (self.reach > 0)
        direction = reach * (0.75 + self._by_value() / 4)
        yield direction
        yield direction * np.sign(x)  # this one also keeps zeros, and ties of absolute values
