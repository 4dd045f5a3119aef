"""What is expected of a case in one dtype, shared by all the kernels that are checked on it."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from opcheck.checks.verdict import Verdict
from opcheck.oracle.cached import cached_property
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.proposals import Proposer
from opcheck.oracle.sliced_gradients import SlicedGradients
from opcheck.tensors.dtypes import same_bits
from opcheck.tensors.ragged import Array, Tensor, offsets_of, values_of


@dataclass
class Expectations:
    oracle: Oracle
    proposers: Sequence[Proposer] = ()  # of gradients, for a kernel that has no float64 of its own
    _varied: dict[Hashable, Gradients | SlicedGradients] = field(default_factory=dict)
    _declared: dict[Hashable, "Expectations"] = field(default_factory=dict)
    _passes: dict[Hashable, list[tuple[Mapping[str, Tensor], Verdict]]] = field(
        default_factory=dict
    )

    def judged(
        self, what: Hashable, tensors: Mapping[str, Tensor], judge: Callable[[], Verdict]
    ) -> Verdict:
        """The forms of a kernel often agree bit for bit, and what has passed once passes again."""
        if not self.oracle.case.in_series or self.oracle.is_large:
            return judge()
        passes = self._passes.setdefault(what, [])
        for earlier, verdict in passes:
            if earlier.keys() == tensors.keys() and identical(earlier, tensors):
                return verdict
        if (verdict := judge()).status == "pass" and not verdict.warning:
            passes.append((tensors, verdict))
        return verdict

    def given(self, compute: str | None, wrt: tuple[str, ...]) -> "Expectations":
        """Of a kernel that declares a precision, or has only some of the gradients."""
        oracle = self.oracle
        if (compute, wrt) == (oracle.compute, oracle.case.grad):
            return self
        if (compute, wrt) not in self._declared:
            other = oracle.on(oracle.inputs, compute)
            other.case = replace(oracle.case, grad=wrt)
            self._declared[compute, wrt] = Expectations(other, self.proposers)
        return self._declared[compute, wrt]

    @cached_property
    def gradients(self) -> Gradients | SlicedGradients:
        return self._gradients(None)

    def gradients_for(
        self, name: Hashable, cotangents: Mapping[str, Array]
    ) -> Gradients | SlicedGradients:
        if name not in self._varied:
            self._varied[name] = self._gradients(cotangents)
        return self._varied[name]

    def _gradients(self, cotangents: Mapping[str, Array] | None) -> Gradients | SlicedGradients:
        oracle = self.oracle
        is_written = oracle.case.rule(oracle.dtype).grad
        kind = SlicedGradients if not is_written and oracle.split else Gradients
        return kind(oracle, cotangents)


def identical(a: Mapping[str, Tensor], b: Mapping[str, Tensor]) -> bool:
    """Whether every tensor of `a` is in `b`, bit for bit."""
    for key, tensor in a.items():
        if not same_bits(values_of(tensor), values_of(other := b[key])):
            return False
        ours, theirs = offsets_of(tensor), offsets_of(other)
        if (ours or theirs) and (len(ours) != len(theirs) or not all(map(same_bits, ours, theirs))):
            return False
    return True
