"""The gradients of a large case, a slice of rows at a time. A parameter's is the sum over all."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from opcheck.oracle.gradients import PLAINLY, Gradients, Point, Probe
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.proposals import Proposal, Propose, Proposer, certify
from opcheck.oracle.rounded_gradients import Judgement, RoundedRule
from opcheck.oracle.split import take
from opcheck.tensors.dtypes import numpy_dtype
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, values_of


class JudgeWhole(Exception):
    """The slices cannot settle it: one has no certified gradient, or a float64 slope is off."""


class SlicedGradients:
    """Keeps the cotangents and a few numbers. A slice's tensors are worked out when needed."""

    def __init__(self, oracle: Oracle, cotangents: Mapping[str, Array] | None = None) -> None:
        assert oracle.split is not None
        self.oracle, self.split = oracle, oracle.split
        asked = [key for key in oracle.inputs if name_in(key) in oracle.case.grad]
        self.split_keys = [key for key in asked if key in self.split.inputs]
        self.shared_keys = [key for key in asked if key not in self.split.inputs]
        self.cotangents, self.masked = self._zeros(), 0.0
        self.kink_cotangents: dict[str, Array] | None = None
        self._probes: dict[int, Probe] = {}  # by a slice's first row
        for part in oracle.slices():
            rows = part.rows or slice(0)
            found = Gradients(part, cotangents and take(cotangents, self.split.outputs, rows))
            self._probes[rows.start] = found.probe
            self.masked += found.masked * (rows.stop - rows.start) / self.split.rows
            self._store(self.cotangents, found.cotangents, rows)
            if found.kink_cotangents:
                self.kink_cotangents = self.kink_cotangents or self._zeros()
                self._store(self.kink_cotangents, found.kink_cotangents, rows)

    def _zeros(self) -> dict[str, Array]:
        oracle = self.oracle
        return {
            key: np.zeros(
                values_of(oracle.output_shapes[key]).shape, numpy_dtype(oracle.dtype_of(key))
            )
            for key in oracle.float_keys
        }

    def _store(self, whole: dict[str, Array], part: Mapping[str, Array], rows: slice) -> None:
        for key, view in take(whole, self.split.outputs, rows).items():
            view[...] = part[key]

    def of(self, part: Oracle) -> Gradients:
        rows = part.rows or slice(0)
        cotangents = take(self.cotangents, self.split.outputs, rows)
        return Gradients(part, cotangents, self._probes[rows.start])

    def judge(
        self, grads: Mapping[str, Array], proposers: Sequence[Proposer], tight: bool
    ) -> Iterator[tuple[Gradients, Judgement]]:
        """One for each slice, and a last one for the parameters. Raises JudgeWhole."""
        if self.oracle.is_float64:
            return self._by_directions(grads)
        return self._by_elements(grads, proposers, tight)

    def _by_directions(self, grads: Mapping[str, Array]) -> Iterator[tuple[Gradients, Judgement]]:
        """A parameter's slope is the sum of those in the slices, if all took the same step."""
        shared = set(map(name_in, self.shared_keys))
        if self.oracle.dtype != "float64" or shared.intersection(map(name_in, self.split_keys)):
            raise JudgeWhole
        slopes: dict[str, list[tuple[float, float, float]]] = {}
        for part in self.oracle.slices():
            gradients, ratio = self.of(part), 0.0
            rows = take(grads, self.split.inputs, part.rows or slice(0))
            gradient = gradients.differences.inputs.pack(rows)
            probed = zip(gradients.spans, gradients.probe.slopes, strict=False)
            for place, (name, (span, *slope)) in enumerate(probed):
                if name in shared:
                    slopes.setdefault(name, []).append((slope[0], slope[1], slope[2]))
                    continue
                with np.errstate(all="ignore"):
                    if (miss := gradients.miss_of(gradient, span, *slope)) > PLAINLY:
                        miss = gradients.miss(gradient, gradients.slopes[place])
                ratio = max(ratio, miss)
            yield gradients, _passed(ratio)
        for name, found in slopes.items():
            steps, wants, noises = zip(*found, strict=True)
            if len(set(steps)) > 1:
                raise JudgeWhole
            total = steps[0], math.fsum(wants), math.hypot(*noises)
            with np.errstate(all="ignore"):
                miss = gradients.miss_of(gradient, gradients.spans[name], *total)
            yield gradients, _passed(miss)

    def _by_elements(
        self, grads: Mapping[str, Array], proposers: Sequence[Proposer], tight: bool
    ) -> Iterator[tuple[Gradients, Judgement]]:
        total = np.zeros(0)
        used: list[Propose] = []
        for part in self.oracle.slices():
            gradients = self.of(part)
            inputs = gradients.differences.inputs
            with np.errstate(all="ignore"):
                proposal, warning = certify(gradients, proposers)
                if proposal is None:
                    raise JudgeWhole
                gradient = inputs.pack(take(grads, self.split.inputs, part.rows or slice(0)))
                judgement = RoundedRule(gradients, proposal, self.split_keys).judge(
                    gradient, tight=tight
                )
                shared = self.shared_part(gradients, proposal.at(None))
                total = total + shared if used else shared
            judgement.warning = warning
            used.append(proposal.propose)
            yield gradients, judgement
        if self.shared_keys:
            right = _Summed(self, gradients, used, total)
            with np.errstate(all="ignore"):
                rule = RoundedRule(gradients, right, self.shared_keys, len(used))
                judgement = rule.judge(gradient, tight=tight)
            yield gradients, judgement

    def shared_part(self, gradients: Gradients, packed: Array) -> Array:
        spans = gradients.differences.inputs.spans
        return np.concatenate([np.zeros(0), *(packed[spans[key]] for key in self.shared_keys)])


def _passed(ratio: float) -> Judgement:
    if not ratio <= 1:
        raise JudgeWhole
    return Judgement(slope_ratio=ratio)


class _Summed:
    """A Float64Gradient of the parameters alone, packed like the `last` slice."""

    is_complete = True

    def __init__(
        self, sliced: SlicedGradients, last: Gradients, used: list[Propose], total: Array
    ) -> None:
        self.sliced, self.used, self._size = sliced, used, last.differences.x.size
        self._places = sliced.shared_part(last, np.arange(self._size)).astype(int)
        self._totals: dict[Point, Array] = {None: total}

    def _proposals(self) -> Iterator[Proposal]:
        for part, propose in zip(self.sliced.oracle.slices(), self.used, strict=True):
            yield Proposal(self.sliced.of(part), propose)

    def _packed(self, values: Array) -> Array:
        vector = np.zeros(self._size)
        vector[self._places] = values
        return vector

    def at(self, point: Point, indices: Array | None = None) -> Array:
        if point not in self._totals:
            parts = (self.sliced.shared_part(p.gradients, p.at(point)) for p in self._proposals())
            self._totals[point] = sum(parts, np.zeros(self._places.size))
        return self._packed(self._totals[point])

    def rounding(self) -> Array | None:
        first = next(self._proposals())
        if (rounding := first.rounding()) is None:
            return None
        return self._packed(
            self.sliced.shared_part(first.gradients, rounding) * len(self.used) ** 0.5
        )
