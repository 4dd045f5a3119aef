"""Checks mutants as kernels, on one case in one dtype."""

import copy
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from opcheck.audit.forks import time_limit
from opcheck.audit.mutants import UNCHANGED, Mutant, Tensors
from opcheck.audit.numeric_vjp import numeric_vjp
from opcheck.cases.case import Case
from opcheck.cases.tensor_dtypes import told_dtypes
from opcheck.checks.expectations import Expectations, identical
from opcheck.checks.run_checks import CheckOptions, run_checks
from opcheck.interface.calls import (
    Call,
    CallFailed,
    Description,
    Failure,
    KernelInfo,
    KernelOptions,
    Reply,
)
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.proposals import Proposer
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.results import DEFAULT_FORM, FAILURES, Check, Result
from opcheck.spec.tolerance import Rule
from opcheck.tensors.dtypes import cast, name_of, rounded, widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.outputs import name_outputs
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, Ragged, offsets_of, values_of

# The other checks are about memory, which a reference on copies of its inputs does not touch.
_FORWARD_CHECKS: tuple[Check, ...] = ("output", "repeat", "isolation")
_LEAST_SECONDS, _SLOWDOWN = 0.5, 50  # how long a faulty reference may compute
_LARGE = 200_000  # elements
_BUSY = 20  # how many times longer that may take, on a busy machine


class MutantOutcome(Enum):
    FAILED = auto()
    RAISED = auto()
    PASSED = auto()  # or was inconclusive
    NOTHING = auto()  # the case does not put the mutant to any test


def without_written_tolerances(case: Case) -> Case:
    rules = {dtype: Rule(rule.exact, min(rule.floor, 1.0)) for dtype, rule in case.rules.items()}
    return replace(case, rules=rules)


@lru_cache(maxsize=1)
def _loaded(mutant: Mutant) -> Callable[..., Any] | None:
    return mutant.load and mutant.load()


class MutantTester:
    """Raises BrokenReference. `test` kills the process if a mutant hangs, so call it in a fork."""

    def __init__(self, case: Case, dtype: str, seed: int, timeout: float) -> None:
        self.case, self.dtype, self._seed = case, dtype, seed
        self._reference = Reference(case, timeout)
        self.oracle.wide  # noqa: B018 (not to be timed)
        started = time.process_time()
        self.has_floats = bool(self.oracle.floats)
        seconds = time.process_time() - started
        computing = max(_SLOWDOWN * seconds, _LEAST_SECONDS)
        self._limits = computing, min(_BUSY * computing, timeout)
        self._is_empty = not all(values_of(each).size for each in self._right.values())
        self._is_large = case.elements > _LARGE
        self._problems: dict[Check, str] = {}

    @cached_property
    def expectations(self) -> Expectations:
        oracle = Oracle(self._reference, self.dtype, self._seed)
        oracle.split = None  # mutants are run on whole tensors anyway
        return Expectations(oracle, [Proposer(lambda inputs, cotangents: self._wide_gradient)])

    @property
    def gradients(self) -> Gradients:
        gradients = self.expectations.gradients
        assert isinstance(gradients, Gradients)
        return gradients

    @property
    def oracle(self) -> Oracle:
        return self.expectations.oracle

    @cached_property
    def _right(self) -> Tensors:
        return self._rounded(self.oracle.outputs)

    def release_tensors(self) -> None:
        """Forgets the tensors of a large case. Few mutants get that far, and all would not fit."""
        for name in ("expectations", "_right", "_wide_gradient") if self._is_large else ():
            vars(self).pop(name, None)

    def problem(self, check: Check = "output") -> str:
        """Why the reference itself, unchanged, does not pass this check here."""
        if check not in self._problems:
            rule, outputs = self.case.rule(self.dtype), self.case.spec.outputs.values()
            is_derived = not rule.output and not any(each.compare for each in outputs)
            found = None
            if check != "output" or not is_derived or not self._is_right(UNCHANGED):
                found = self._failure(UNCHANGED, (check,))
            self._problems[check] = f"{check}: {found.message}" if found else ""
        return self._problems[check]

    def test(self, mutant: Mutant) -> MutantOutcome:
        if mutant.dtype not in ("", self.dtype):
            return MutantOutcome.NOTHING
        if mutant.gradient:
            return self._test_gradient(mutant, mutant.gradient[0])
        try:
            found = None if self._is_right(mutant) else self._failure(mutant, _FORWARD_CHECKS)
        except (CallFailed, BrokenReference):  # the latter from a `compare` that raises on it
            return MutantOutcome.RAISED
        if found and not self.problem(found.check):
            return MutantOutcome.FAILED
        return MutantOutcome.NOTHING if self._is_empty else MutantOutcome.PASSED

    def _test_gradient(self, mutant: Mutant, name: str) -> MutantOutcome:
        if name not in self.oracle.case.grad or not self.has_floats or self._is_empty:
            return MutantOutcome.NOTHING
        gradients = self.gradients
        slopes = dict(zip(gradients.spans, gradients.input_slopes, strict=True))
        if name not in slopes or not slopes[name].along(gradients.w)[0] or self.problem("grad"):
            return MutantOutcome.NOTHING
        return MutantOutcome.FAILED if self._failure(mutant, ("grad",)) else MutantOutcome.PASSED

    def _is_right(self, mutant: Mutant) -> bool:
        """Bit for bit, which spares working out the allowance."""
        return identical(self._right, self.forward(mutant, self.oracle.inputs))

    def _failure(self, mutant: Mutant, checks: tuple[Check, ...]) -> Result | None:
        kernel = KernelInfo(
            op=self.case.spec.op,
            form=DEFAULT_FORM,
            dtypes=(self.dtype,),
            parameters=Parameters(self.case.spec.added, frozenset(), takes_all=True),
            has_gradient="grad" in checks,
            selects_gradients=False,
            fills_buffers=False,
            options=KernelOptions(mixed=True),
        )
        options = CheckOptions(checks, self.oracle.seed)
        results = run_checks(self.expectations, _MutantBackend(self, mutant), kernel, options)
        return next((each for each in results if each.status in FAILURES), None)

    def forward(self, mutant: Mutant, inputs: Tensors) -> Tensors:
        """In float64, and rounded once. Raises CallFailed."""
        reference = self._reference
        constants = self.case.constants | told_dtypes(self.case, self.dtype, reference.function)
        try:
            with reference.guarded():
                changed = _loaded(mutant)
                function = reference.adapted(changed) if changed else reference.function

                def run(tensors: Tensors, constants: dict[str, Any]) -> Tensors:
                    returned = function(**nest(tensors), **copy.deepcopy(constants))
                    return name_outputs(returned, list(self.case.constraints))

                with nullcontext() if mutant is UNCHANGED else time_limit(*self._limits):
                    wide = {key: _wide_copy(tensor) for key, tensor in inputs.items()}
                    return self._rounded(mutant.around(run, wide, constants))
        except BrokenReference as error:
            raise CallFailed("error", str(error)) from None

    def _rounded(self, outputs: Tensors) -> Tensors:
        found: Tensors = {}
        for key, tensor in outputs.items():
            values = rounded(np.asarray(values_of(tensor)), self.oracle.dtype_of(key))
            levels = [np.array(level, np.int64, ndmin=1) for level in offsets_of(tensor)]
            found[key] = Ragged(values, levels) if levels else values
        return found

    @cached_property
    def _wide_gradient(self) -> dict[str, Array]:
        return numeric_vjp(self.gradients)

    @property
    def gradient(self) -> dict[str, Array]:
        dtypes = {key: name_of(values_of(t).dtype) for key, t in self.oracle.inputs.items()}
        return {key: cast(g, dtypes[key]) for key, g in self._wide_gradient.items()}


def _wide_copy(tensor: Any) -> Any:
    values, levels = widen(values_of(tensor)).copy(), offsets_of(tensor)
    return Ragged(values, [level.copy() for level in levels]) if levels else values


@dataclass(frozen=True)
class _MutantBackend:
    """A BackendClient."""

    tester: MutantTester
    mutant: Mutant
    description: Description = Description("audit")  # noqa: RUF009 (it is frozen)

    def call(self, call: Call) -> Reply:
        reply = Reply(self.tester.forward(self.mutant, call.inputs))
        if call.cotangents is not None:
            if call.cotangents is not self.tester.gradients.cotangents:
                raise CallFailed("unsupported", "it has a gradient for one set of cotangents only")
            name, factor = self.mutant.gradient or ("", 1.0)
            reply.grads = reply.grads_again = {
                key: cast(widen(g) * factor, name_of(g.dtype)) if name_in(key) == name else g
                for key, g in self.tester.gradient.items()
            }
        return reply

    def known_fault(self, failure: Failure) -> str:
        return ""
