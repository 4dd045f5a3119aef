"""The checks of one case on a runner: those of any backend, less those that files cannot carry."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions, result, run_checks
from opcheck.checks.verdict import Verdict
from opcheck.exchange.client import CaseClient, ComputeDeclared
from opcheck.exchange.request import CallRequest
from opcheck.interface.calls import CallFailed, Description, KernelInfo, KernelOptions
from opcheck.interface.sources import ANY_OP
from opcheck.results import DEFAULT_FORM, FAILURES, Check, Result, Status
from opcheck.tensors.dtypes import DTYPES
from opcheck.tensors.parameters import Parameters

_MEMORY = "opcheck cannot see a runner's memory"
UNOBSERVABLE: dict[Check, str] = {
    "purity": _MEMORY,
    "bounds": _MEMORY,
    "strides": "a runner's tensors come in files, which hold no strides",
}
_PYTHON_HINT = "pass deterministic=False to the backend"
_RUNNER_HINT = 'put "deterministic": "false" in the __metadata__ of the replies'


@dataclass(frozen=True)
class RunnerDescription(Description):
    @property
    def declared(self) -> dict[str, str]:
        return {}

    def kernels_of(self, op: str) -> list[KernelInfo]:
        return [replace(kernel, op=op) for kernel in self.kernels]


def describe(name: str) -> Description:
    kernel = KernelInfo(
        ANY_OP,
        DEFAULT_FORM,
        DTYPES,
        Parameters(frozenset(), frozenset(), takes_all=True, is_runner=True),
        has_gradient=True,
        selects_gradients=True,
        fills_buffers=False,
        options=KernelOptions(mixed=True),
    )
    return RunnerDescription(name, kernels=(kernel,))


def in_one_dtype(kernel: KernelInfo, dtype: str) -> KernelInfo:
    """Or a check would ask for float64 gradients, in calls that an export cannot plan."""
    return replace(kernel, dtypes=(dtype,))


def _results(
    expectations: Expectations, client: CaseClient, kernel: KernelInfo, options: CheckOptions
) -> Iterator[Result]:
    kernel = in_one_dtype(kernel, expectations.oracle.dtype)
    try:
        yield from run_checks(expectations, client, kernel, options)
    except ComputeDeclared:
        kernel = replace(kernel, options=replace(kernel.options, compute=client.compute))
        yield from run_checks(expectations, client, kernel, options)


def check_runner(
    expectations: Expectations,
    client: CaseClient,
    kernel: KernelInfo,
    options: CheckOptions,
    unasked: Callable[[], Iterable[CallRequest]] = tuple,
) -> list[Result]:
    """Raises BrokenReference.

    `unasked` gives the exported calls that the checks turned out not to need.
    """
    case, dtype = expectations.oracle.case, expectations.oracle.dtype

    def filed(check: Check, status: Status, message: str) -> Result:
        return result(case, client.description.name, dtype, check, Verdict(status, message))

    possible = tuple(check for check in options.checks if check not in UNOBSERVABLE)
    violations, results = client.violations, []
    # A result is made only when it is taken, so the violations are those of its own check.
    for found in _results(expectations, client, kernel, replace(options, checks=possible)):
        found.message = found.message.replace(_PYTHON_HINT, _RUNNER_HINT)
        is_overlooked = violations and found.status not in FAILURES
        results.append(
            filed(found.check, violations[0].status, violations[0].message)
            if is_overlooked
            else found
        )
        violations.clear()
    if results and all(found.status not in FAILURES for found in results):
        for request in unasked():
            with suppress(CallFailed):
                client.arrays(request)
        if violations:
            results[-1] = filed(results[-1].check, violations[0].status, violations[0].message)
    # As on any backend, a first call that gives no result is the case's only result.
    if not case.raises and (client.has_outputs or not results):
        others = (check for check in options.checks if check in UNOBSERVABLE)
        results += [filed(check, "unsupported", UNOBSERVABLE[check]) for check in others]
    return results
