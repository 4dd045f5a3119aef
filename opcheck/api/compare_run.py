"""The cases of one call of `compare`, run one after another into its report."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from opcheck.api.cost import is_affordable
from opcheck.api.edge_sizes import Shapes
from opcheck.api.given_case import given_case
from opcheck.api.in_process import NO_TIMEOUT, CallerPool, register
from opcheck.api.pair import Pair, Refused
from opcheck.cases.case import Case
from opcheck.checks.run_checks import CheckOptions
from opcheck.errors import Untrustworthy, UsageError
from opcheck.interface.options import unknown_names
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.oracle.trust import require_trust
from opcheck.results import CHECKS, REFERENCE, Report, Result
from opcheck.runner.job import perform, plan_job
from opcheck.runner.process.workers import Target
from opcheck.runner.targets import Targets
from opcheck.tensors.dtypes import FLOATS, cast, name_of, widen
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View

_GIVEN = "args"  # the name of the case that the caller's own tensors make
_CHEAP = 2**18  # elements: a larger reference is doubted only once something goes wrong


class CompareRun:
    """Its methods raise UsageError."""

    def __init__(self, pair: Pair, options: dict[str, Any], record: Report, is_moved: bool) -> None:
        self._pair, self._record, self._selection = pair, record, record.selection
        arguments, backend = pair.arguments, pair.backend
        self._op = "compare" if pair.name == "lambda" else pair.name
        register(backend, self._op, pair.kernel, pair.vjp if pair.has_vjp else None, options)
        self._pool = CallerPool(backend)
        if reason := self._pool.target.description.unavailable:
            raise UsageError(reason)
        record.backends = Targets([self._pool.target], named=True).infos
        self._dtypes = self._selection.dtypes or [arguments.dtype]
        self._require_dtypes()
        self._left_out: list[str] = []
        self._too_large: list[str] = []
        self._rounded: set[str] = set()  # the dtypes that a wider output passes through
        self._notes = pair.prepare(is_moved)
        self._grad = tuple(
            name
            for name, sample in arguments.samples.items()
            if (sample.requires_grad and sample.dtype in FLOATS)
            or (pair.has_vjp and sample.device is None and sample.dtype in FLOATS)
        )

    def _require_dtypes(self) -> None:
        own = self._pair.arguments.dtype
        for dtype in self._dtypes:
            if dtype != own and not {dtype, own} <= FLOATS.keys():
                raise UsageError(f"dtypes converts float arguments to floats, not {own} to {dtype}")

    def _converted(self, inputs: Mapping[str, Array], dtype: str) -> dict[str, Array]:
        """A wider tensor, such as a float32 weight, keeps its dtype unless this one is wider."""
        own = self._pair.arguments.dtype

        def follows(name: str) -> bool:
            is_wider = name in FLOATS and own in FLOATS and FLOATS[name].bits > FLOATS[own].bits
            return name == own or (is_wider and FLOATS[name].bits < FLOATS[dtype].bits)

        return {
            key: cast(widen(x), dtype) if dtype != own and follows(name_of(x.dtype)) else x
            for key, x in inputs.items()
        }

    def _is_selected(self, name: str) -> bool:
        return self._selection.keyword in f"{self._op}/{name}"

    def run_given(self) -> None:
        samples = self._pair.arguments.samples
        views = {name: sample.view for name, sample in samples.items() if sample.view}
        for dtype in self._dtypes:
            inputs = self._converted({name: each.values for name, each in samples.items()}, dtype)
            try:
                case = self._case(_GIVEN, inputs, dtype, views)
            except Refused as refusal:
                text = f"the reference {self._pair.name} {refusal}"
                raise UsageError(text) from refusal.__cause__
            kernel = self._pool.target.description.kernels[0]
            if mistakes := list(unknown_names(kernel, case.spec.inputs, case.spec.outputs)):
                raise UsageError(*mistakes)
            is_cheap = sum(values.size for values in inputs.values()) <= _CHEAP
            if is_cheap and dtype == self._dtypes[0]:
                self._require_trust(case, inputs)
            results = self._run(case) if self._is_selected(_GIVEN) else []
            if broken := next((each for each in results if each.backend == REFERENCE), None):
                raise UsageError(f"{broken.message}\n{broken.log}".strip())
            if not is_cheap and any(each.status in ("fail", "inconclusive") for each in results):
                self._require_trust(case, inputs)
            self._record.results += results

    def _case(
        self, name: str, inputs: Mapping[str, Array], dtype: str, views: Mapping[str, View]
    ) -> Case:
        """Raises Refused."""
        outputs, rounds_inside = self._pair.signature(inputs, dtype)
        self._rounded |= {dtype} if rounds_inside else set()
        return given_case(self._pair, self._op, name, inputs, outputs, dtype, self._grad, views)

    def _require_trust(self, case: Case, inputs: Mapping[str, Array]) -> None:
        try:
            require_trust(Reference(case), {key: widen(values) for key, values in inputs.items()})
        except BrokenReference as error:
            text, cause = str(error), error.__context__
            if cause and not isinstance(cause, Untrustworthy):
                text += "\nit takes the arguments as they are, but cannot be lifted to float64"
            raise UsageError(text) from cause

    def run_edges(self, shapes: Shapes) -> None:
        for edge in shapes.edges(self._selection.deep):
            if not self._is_selected((like := edge.case).name):
                continue
            if probes := shapes.probes(edge):
                small, doubled = (shapes.values(each, 0) for each in probes[:2])
                if not is_affordable(self._pair, small, doubled, probes[2]):
                    self._too_large.append(like.name)
                    continue
            values = shapes.values(edge, self._record.seed)
            for dtype in self._dtypes[: like.max_dtypes]:
                try:
                    case = self._case(like.name, self._converted(values, dtype), dtype, {})
                except Refused as refusal:
                    self._left_out.append(f"{like.name}, where it {refusal}")
                    break
                results = self._run(replace(case, tags=like.tags, in_series=True))
                if broken := next((each for each in results if each.backend == REFERENCE), None):
                    self._left_out.append(f"{like.name}, where {broken.message.splitlines()[0]}")
                    break
                self._record.results += results

    def _run(self, case: Case) -> list[Result]:
        checks = tuple(check for check in CHECKS if check in (self._selection.checks or CHECKS))
        options = CheckOptions(checks, self._record.seed, self._selection.tight)
        (dtype,) = case.dtypes
        job, results = plan_job(case, [dtype], [self._target(dtype)], options, NO_TIMEOUT)
        results += perform(self._pool, job)
        for result in results:
            result.message = result.message.replace("but the spec has", "but the reference has")
        return results

    def _target(self, dtype: str) -> Target:
        """Where the reference rounds to this dtype on its way, the kernel may do so too."""
        target = self._pool.target
        (kernel,) = target.description.kernels
        if dtype in self._rounded and kernel.options.compute != "bfloat16":
            kernel = replace(kernel, options=replace(kernel.options, compute=dtype))
        return replace(target, description=replace(target.description, kernels=(kernel,)))

    def notes(self) -> list[str]:
        if not self._record.results and self._selection.keyword:
            raise UsageError(f"k={self._selection.keyword!r}: no case has this in its id")
        notes = list(self._notes)
        for dtype in sorted(self._rounded):
            notes.append(f"the reference rounds to {dtype} inside, so the kernel may do so too")
        if skipped := sorted(self._pair.skipped):
            notes.append(f"not compared, since they are no tensors: {', '.join(skipped)}")
        if count := len(self._left_out):
            sizes = "1 edge size was" if count == 1 else f"{count} edge sizes were"
            notes.append(f"{sizes} left out, as the reference refused: {self._left_out[0]}")
        if self._too_large:
            names = ", ".join(self._too_large)
            notes.append(f"left out, as the reference would take too long or cannot run: {names}")
        return notes
