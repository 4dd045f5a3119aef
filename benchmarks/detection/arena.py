"""One case in one dtype, with everything that the kernels which face it can share."""

import math
from collections.abc import Iterator
from functools import cache, cached_property

import torch

from benchmarks.detection import peers
from benchmarks.kernels import OPS
from benchmarks.kernels.machine import FUSED, Style
from benchmarks.kernels.memory import Kernel
from opcheck.cases.case import Case
from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions, run_checks
from opcheck.interface.executor import Executor
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference
from opcheck.results import CHECKS, Check, Result, Selection
from opcheck.runner.selection import select

LARGEST_CASE = 150_000  # elements; the kernels here are too slow for more
GRADCHECKS = {"gradcheck": False, "gradcheck fast": True}


def size_of(case: Case) -> int:
    return sum(math.prod(info.shape) for info in case.input_infos.values())


@cache
def cases_of(op: str, keyword: str = "") -> list[Case]:
    """The valid calls of the default suite, smallest first."""
    cases = select(Selection(ops=[op], keyword=keyword), MAX_ELEMENTS).cases
    valid = (case for case in cases if not case.raises and size_of(case) <= LARGEST_CASE)
    # The kernels take one dtype and nothing that was added to their op, as released ones do.
    valid = (case for case in valid if not any(map(case.is_mixed, case.dtypes)))
    valid = (case for case in valid if case.spec.added.isdisjoint(case.needs))
    return sorted(valid, key=size_of)


class Arena:
    def __init__(self, case: Case, dtype: str, seed: int) -> None:
        self.case, self.seed = case, seed
        self.expectations = Expectations(Oracle(Reference(case), dtype, seed))
        self.example = peers.Example(self.expectations.oracle)
        # What a correct kernel gets is asked for by every fault that is planted in it.
        self.outputs = cache(self._outputs)
        self.plain = cache(self._plain)
        self.peer_accepts = cache(self._peer_accepts)
        self.correct_result = cache(self._correct_result)

    def kernel(self, style: Style, fault: str = "") -> Kernel:
        return Kernel(OPS[self.case.spec.op], style, fault)

    def run_checks(
        self, style: Style, fault: str = "", checks: tuple[Check, ...] = CHECKS
    ) -> Iterator[Result]:
        """As `opcheck run --in-process` does it, but one check at a time."""
        client = Executor(self.kernel(style, fault).backend())
        (kernel,) = client.description.kernels
        return run_checks(self.expectations, client, kernel, CheckOptions(checks, self.seed))

    def _correct_result(self, style: Style, check: Check) -> Result | None:
        return next(self.run_checks(style, checks=(check,)), None)

    def _outputs(self, style: Style, fault: str = "") -> list | None:
        with torch.no_grad():
            return self.example.results(self.kernel(style, fault))

    def _plain(self, style: Style, fault: str = "") -> list | None:
        return self.example.results(self.kernel(style, fault))

    @cached_property
    def _wanted(self) -> list:
        return self.example.results(self.kernel(FUSED), widened=True)

    @cached_property
    def elements(self) -> int:
        """Of inputs and outputs: the full mode of `gradcheck` makes a call or two for each."""
        return size_of(self.case) + sum(y.size for y in self.expectations.oracle.floats.values())

    @cached_property
    def has_gradient(self) -> bool:
        return any(each.numel() for each in self.example.bind(self.kernel(FUSED))[1])

    def _peer_accepts(self, peer: str, style: Style, fault: str = "") -> bool:
        if peer in GRADCHECKS:
            return peers.gradcheck_accepts(
                self.example, self.kernel(style, fault), GRADCHECKS[peer]
            )
        return peers.close_accepts(self.plain(style, fault), self._wanted)
