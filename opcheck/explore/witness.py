"""One case in one dtype, which faults are brought before as kernels."""

import copy
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from opcheck.backends.calls import Call, Description, Failure, KernelInfo, Reply, Stopped
from opcheck.checks.examine import Standard, examine
from opcheck.checks.trial import Expectations, identical
from opcheck.explore.faults import NO_FAULT, Fault, Tensors
from opcheck.explore.forks import time_limit
from opcheck.explore.search import elements_of
from opcheck.explore.stand_in import stand_in
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.results import DEFAULT_FORM, FAILURES, Check, Result
from opcheck.suite.case import Case
from opcheck.suite.tolerance import Rule
from opcheck.tensors.dtypes import cast, name_of, widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.outputs import name_outputs
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, Ragged, offsets_of, values_of

# The other checks are about memory, which a reference on copies of its inputs does not touch.
_FORWARD_CHECKS: tuple[Check, ...] = ("output", "repeat", "isolation")
_LEAST_SECONDS, _SLOWDOWN = 0.5, 50  # how long a faulty reference may compute
_LARGE = 200_000  # elements
_BUSY = 20  # how many times longer that may take, on a busy machine


class Heard(Enum):
    FAILED = auto()
    RAISED = auto()
    PASSED = auto()  # or was inconclusive
    NOTHING = auto()  # the case does not put the fault to any test


def without_written_tolerances(case: Case) -> Case:
    rules = {dtype: Rule(rule.exact, min(rule.floor, 1.0)) for dtype, rule in case.rules.items()}
    return replace(case, rules=rules)


@lru_cache(maxsize=1)
def _loaded(fault: Fault) -> Callable[..., Any] | None:
    return fault.load and fault.load()


class Witness:
    """Raises BrokenReference. `hear` kills the process if a fault hangs, so call it in a fork."""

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
        self._is_large = elements_of(case) > _LARGE
        self._objections: dict[Check, str] = {}

    @cached_property
    def expectations(self) -> Expectations:
        return Expectations(Oracle(self._reference, self.dtype, self._seed))

    @property
    def oracle(self) -> Oracle:
        return self.expectations.oracle

    @cached_property
    def _right(self) -> Tensors:
        return self._rounded(self.oracle.outputs)

    def unburden(self) -> None:
        """Forgets the tensors of a large case. Few faults get that far, and all would not fit."""
        for name in ("expectations", "_right", "gradient") if self._is_large else ():
            vars(self).pop(name, None)

    def objection(self, check: Check = "output") -> str:
        """Why the reference itself, unchanged, does not pass this check here."""
        if check not in self._objections:
            rule, outputs = self.case.rule(self.dtype), self.case.spec.outputs.values()
            is_derived = not rule.output and not any(each.compare for each in outputs)
            found = None
            if check != "output" or not is_derived or not self._is_right(NO_FAULT):
                found = self._failure(NO_FAULT, (check,))
            self._objections[check] = f"{check}: {found.message}" if found else ""
        return self._objections[check]

    def hear(self, fault: Fault) -> Heard:
        if fault.dtype not in ("", self.dtype):
            return Heard.NOTHING
        if fault.gradient:
            return self._hear_gradient(fault, fault.gradient[0])
        try:
            found = None if self._is_right(fault) else self._failure(fault, _FORWARD_CHECKS)
        except (Stopped, BrokenReference):  # the latter from a `compare` that it has upset
            return Heard.RAISED
        if found and not self.objection(found.check):
            return Heard.FAILED
        return Heard.NOTHING if self._is_empty else Heard.PASSED

    def _hear_gradient(self, fault: Fault, name: str) -> Heard:
        if name not in self.case.grad or not self.has_floats or self._is_empty:
            return Heard.NOTHING
        gradients = self.expectations.gradients
        slopes = dict(zip(gradients.spans, gradients.input_slopes, strict=True))
        if name not in slopes or not slopes[name].along(gradients.w)[0] or self.objection("grad"):
            return Heard.NOTHING
        return Heard.FAILED if self._failure(fault, ("grad",)) else Heard.PASSED

    def _is_right(self, fault: Fault) -> bool:
        """Bit for bit, which spares working out the allowance."""
        return identical(self._right, self.forward(fault, self.oracle.inputs))

    def _failure(self, fault: Fault, checks: tuple[Check, ...]) -> Result | None:
        kernel = KernelInfo(
            op=self.case.spec.op,
            form=DEFAULT_FORM,
            dtypes=(self.dtype,),
            parameters=Parameters(frozenset(), frozenset(), takes_all=True),
            has_gradient="grad" in checks,
            selects_gradients=False,
            fills_buffers=False,
        )
        standard = Standard(checks, self.oracle.seed)
        results = examine(self.expectations, _Faulty(self, fault), kernel, standard)
        return next((each for each in results if each.status in FAILURES), None)

    def forward(self, fault: Fault, inputs: Tensors) -> Tensors:
        """In float64, and rounded once. Raises Stopped."""
        reference = self._reference
        try:
            with reference.guarded():
                function = _loaded(fault) or reference.function

                def run(tensors: Tensors, constants: dict[str, Any]) -> Tensors:
                    returned = function(**nest(tensors), **copy.deepcopy(constants))
                    return name_outputs(returned, list(self.case.promises))

                with nullcontext() if fault is NO_FAULT else time_limit(*self._limits):
                    wide = {key: _wide_copy(tensor) for key, tensor in inputs.items()}
                    return self._rounded(fault.around(run, wide, self.case.constants))
        except BrokenReference as error:
            raise Stopped("error", str(error)) from None

    def _rounded(self, outputs: Tensors) -> Tensors:
        rounded: Tensors = {}
        for key, tensor in outputs.items():
            values = cast(values_of(tensor), self.oracle.dtype_of(key))
            levels = [np.array(level, np.int64, ndmin=1) for level in offsets_of(tensor)]
            rounded[key] = Ragged(values, levels) if levels else values
        return rounded

    @cached_property
    def gradient(self) -> dict[str, Array]:
        return stand_in(self.expectations.gradients)


def _wide_copy(tensor: Any) -> Any:
    values, levels = widen(values_of(tensor)).copy(), offsets_of(tensor)
    return Ragged(values, [level.copy() for level in levels]) if levels else values


@dataclass(frozen=True)
class _Faulty:
    """A Callee."""

    witness: Witness
    fault: Fault
    description: Description = Description("audit")  # noqa: RUF009 (it is frozen)

    def call(self, call: Call) -> Reply:
        reply = Reply(self.witness.forward(self.fault, call.inputs))
        if call.cotangents is not None:
            name, factor = self.fault.gradient or ("", 1.0)
            reply.grads = reply.grads_again = {
                key: cast(widen(g) * factor, name_of(g.dtype)) if name_in(key) == name else g
                for key, g in self.witness.gradient.items()
            }
        return reply

    def known_fault(self, failure: Failure) -> str:
        return ""
