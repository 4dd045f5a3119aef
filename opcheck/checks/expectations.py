"""What is expected of a case in one dtype, shared by all the kernels that are checked on it."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.proposals import Proposer
from opcheck.oracle.sliced_gradients import SlicedGradients
from opcheck.tensors.ragged import Array


@dataclass
class Expectations:
    oracle: Oracle
    proposers: Sequence[Proposer] = ()  # of gradients, for a kernel that has no float64 of its own
    _varied: dict[Hashable, Gradients | SlicedGradients] = field(default_factory=dict)
    _declared: dict[Hashable, "Expectations"] = field(default_factory=dict)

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
