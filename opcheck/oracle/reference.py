"""Calls a case's reference, and holds what it returns against the spec."""

import copy
import signal
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from opcheck.cases.case import Case, OutputConstraint
from opcheck.tensors.keys import nest
from opcheck.tensors.outputs import name_outputs
from opcheck.tensors.ragged import Ragged, Tensor, offsets_of, values_of


class BrokenReference(Exception):
    """The reference raised, hung, or contradicts its spec. No backend is to blame."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message)
        self.log = log


class _Overdue(BaseException):
    """Not an Exception, so that the code which hangs cannot swallow it."""


def _overdue(*_: object) -> None:
    raise _Overdue


class Reference:
    """`function` stands in for the spec's own, and `timeout` limits each call."""

    def __init__(
        self, case: Case, timeout: float | None = None, function: Callable[..., Any] | None = None
    ) -> None:
        self.case = case
        self.code = case.spec.code(case.spec.reference)
        try:
            self.function = function or self.code.load()
        except ValueError as error:
            raise BrokenReference(str(error)) from None
        self.timeout = timeout if threading.current_thread() is threading.main_thread() else None
        self._constants = case.constants
        self._has_lists = any(isinstance(each, list) for each in self._constants.values())
        self._keys = list(case.constraints)
        if self.timeout:
            signal.signal(signal.SIGALRM, _overdue)

    def __call__(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """From inputs in float64, by key, to outputs. The inputs are left as they were."""
        arguments = nest({key: _copy(tensor) for key, tensor in inputs.items()})
        constants = copy.deepcopy(self._constants) if self._has_lists else self._constants
        with self.guarded():
            returned = self.function(**arguments, **constants)
        try:
            named = name_outputs(returned, self._keys)
        except ValueError as error:
            raise BrokenReference(f"the reference {self.code} {error}") from None
        return {key: _array(tensor) for key, tensor in named.items()}

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Around any code that the spec names."""
        try:
            if self.timeout:
                signal.setitimer(signal.ITIMER_REAL, self.timeout)
            with np.errstate(all="ignore"):
                yield
        except _Overdue:
            raise BrokenReference(
                f"the reference {self.code} ran over {self.timeout:g} s"
            ) from None
        except (Exception, SystemExit) as error:
            message = f"the reference {self.code} raised {type(error).__name__}: {error}"
            if self.case.is_edge:
                message += "\nif this call is not valid, rule it out with a `where` in the spec"
            raise BrokenReference(message, traceback.format_exc(limit=-4)) from None
        finally:
            if self.timeout:
                signal.setitimer(signal.ITIMER_REAL, 0)

    def verify(self, outputs: Mapping[str, Tensor]) -> None:
        """Raises BrokenReference unless the outputs are what the spec promises."""
        for key, tensor in outputs.items():
            faults = [_violation(constraint, tensor) for constraint in self.case.constraints[key]]
            declared, values = self.case.spec.outputs[key.partition("[")[0]], values_of(tensor)
            if values.dtype.kind not in "biuf":
                faults = [f"holds {values.dtype}, not numbers"]
            elif values.dtype.kind == "f" and values.dtype != np.float64:
                faults = [f"is {values.dtype}; a reference computes in float64"]
            if values.dtype.kind != "f" and declared.is_float and self._has_float_input:
                faults = [f"is {values.dtype}, but the spec has no integer `dtype` on it"]
            if all(faults):
                raise BrokenReference(f"{key} from the reference {self.code} {faults[0]}")

    @property
    def _has_float_input(self) -> bool:
        return any(each.is_float for each in self.case.spec.inputs.values())


def _copy(tensor: Tensor) -> Tensor:
    if isinstance(tensor, Ragged):
        return Ragged(tensor.values.copy(), [level.copy() for level in tensor.offsets])
    return tensor.copy()


def _array(tensor: Any) -> Tensor:
    if isinstance(tensor, Ragged):
        return Ragged(np.array(tensor.values), map(np.asarray, tensor.offsets))
    return np.array(tensor)


def _violation(constraint: OutputConstraint, tensor: Tensor) -> str:
    shape, offsets = values_of(tensor).shape, offsets_of(tensor)
    if offsets and (any(level.ndim != 1 for level in offsets) or shape[:1] != (offsets[-1][-1],)):
        return f"has offsets that do not end at its number of rows (its shape is {list(shape)})"
    if constraint.shape is not None and not _fits(shape, constraint.shape):
        return f"has shape {list(shape)}, but the spec says {_shown(constraint.shape)}"
    counts = tuple(len(level) - 1 for level in offsets)
    if constraint.counts is not None and not _fits(counts, constraint.counts):
        return (
            f"has {list(counts)} sequences per level, but the spec says {_shown(constraint.counts)}"
        )
    found = tuple(tuple(level.tolist()) for level in offsets)
    if constraint.offsets is not None and found != constraint.offsets:
        wanted = list(map(list, constraint.offsets)) or "none"
        return f"has the offsets {list(map(list, found))}, but the spec says {wanted}"
    return ""


def _fits(found: tuple[int, ...], wanted: tuple[int | None, ...]) -> bool:
    return len(found) == len(wanted) and all(w in (None, n) for n, w in zip(found, wanted))  # noqa: B905


def _shown(sizes: tuple[int | None, ...]) -> str:
    return f"[{', '.join('_' if size is None else str(size) for size in sizes)}]"
