"""Calls a case's reference, and holds what it returns against the spec."""

import copy
import signal
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Protocol, cast

import numpy as np

from opcheck.cases.case import Case, OutputConstraint
from opcheck.cases.tensor_dtypes import told_dtypes
from opcheck.errors import Untrustworthy
from opcheck.spec.function_ref import FunctionRef, misfits
from opcheck.spec.spec import Output
from opcheck.spec.tensor_dtype import INPUT_DTYPES, T
from opcheck.tensors.dtypes import ANY_FLOAT, CARRIERS, NARROW_FLOATS, name_of, widen
from opcheck.tensors.keys import flatten, name_in, nest
from opcheck.tensors.outputs import name_outputs
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, Ragged, Tensor, offsets_of, values_of

_TORCH_ADAPTER = "opcheck.backends.torch.reference"  # by name: the oracle imports no framework


class BrokenReference(Exception):
    """The reference raised, hung, or contradicts its spec. No backend is to blame."""

    def __init__(self, message: str, log: str = "") -> None:
        super().__init__(message)
        self.log = log


class _Overdue(BaseException):
    """Not an Exception, so that the code which hangs cannot swallow it."""


_BLAMED = (_Overdue, Exception, SystemExit)


def _overdue(*_: object) -> None:
    raise _Overdue


class Adapter(Protocol):
    """A framework's function, as one that takes and gives NumPy arrays in float64."""

    def __call__(self, /, **arguments: Any) -> Any:
        """It leaves its arguments as they were, and keeps no hold on what it returns."""

    def vjp(
        self,
        arguments: Mapping[str, Any],
        outputs: Sequence[str],
        cotangents: Mapping[str, Array],
        wrt: Sequence[str],
    ) -> dict[str, Array] | None: ...

    def with_rounding(self, size: float, rng: np.random.Generator) -> "Adapter": ...


class Reference:
    """`function` stands in for the spec's own.

    `timeout` limits each call. It takes over SIGALRM, so only a job process may give one.
    """

    def __init__(
        self, case: Case, timeout: float | None = None, function: Callable[..., Any] | None = None
    ) -> None:
        self.case = case
        self.code = case.spec.code(case.spec.reference)
        try:
            self.function = self.adapted(function or self._load())
        except ValueError as error:
            raise BrokenReference(str(error)) from None
        self._adapter = cast(Adapter, self.function) if case.spec.has_torch_reference else None
        self.timeout = timeout if threading.current_thread() is threading.main_thread() else None
        self._constants = case.constants | told_dtypes(case, case.dtypes[0], self.function)
        self._has_lists = any(isinstance(each, list) for each in self._constants.values())
        self._keys = list(case.constraints)
        self._is_rounded = False
        self.is_bundled = self.code.module.startswith("opcheck.reference.")
        self._may_reuse_outputs = not self._adapter and (bool(function) or not self.is_bundled)
        if self.timeout:
            signal.signal(signal.SIGALRM, _overdue)

    def __str__(self) -> str:
        return f"the reference {self.code}"

    def under(self, tested: str) -> "Reference":
        """For this dtype under test. That matters only to a function that asks for the dtypes."""
        if INPUT_DTYPES not in self._constants:
            return self
        other = copy.copy(self)
        other._constants = self._constants | told_dtypes(self.case, tested, self.function)
        return other

    def _load(self) -> Callable[..., Any]:
        spec, function = self.case.spec, self.code.load()
        if spec.has_torch_reference:  # any other was held against the spec when that was read
            names = [*spec.inputs, *spec.attrs]
            if found := list(misfits(spec.reference, function, names, names)):
                raise ValueError("\n".join(found))
        return function

    def adapted(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A function in the reference's framework, as one that takes and gives NumPy arrays."""
        if not self.case.spec.has_torch_reference:
            return function
        return import_module(_TORCH_ADAPTER).TorchReference(function)

    def __call__(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """From inputs in float64, by key, to outputs. The inputs are left as they were."""
        arguments = self._arguments(inputs, copied=self._adapter is None)
        try:  # as in `guarded`, which takes as long as a small reference does
            returned = self._limited(arguments)
        except _BLAMED as error:
            raise self._blame(error, "") from None
        try:
            named = name_outputs(returned, self._keys)
        except ValueError as error:
            raise BrokenReference(f"{self} {error}") from None
        return {key: _array(tensor, self._may_reuse_outputs) for key, tensor in named.items()}

    @np.errstate(all="ignore")
    def _limited(self, arguments: dict[str, Any]) -> Any:
        if not self.timeout:
            return self.function(**arguments)
        try:
            signal.setitimer(signal.ITIMER_REAL, self.timeout)
            return self.function(**arguments)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _arguments(self, inputs: Mapping[str, Tensor], copied: bool) -> dict[str, Any]:
        constants = copy.deepcopy(self._constants) if self._has_lists else self._constants
        tensors = dict(zip(inputs, map(_copy, inputs.values()), strict=True) if copied else inputs)
        return (nest(tensors) if self.case.counts else tensors) | constants

    def vjp(
        self, inputs: Mapping[str, Tensor], cotangents: Mapping[str, Array], wrt: Sequence[str]
    ) -> dict[str, Array] | None:
        """Its own gradients of the inputs named in `wrt`, by key: a proposal, yet to be checked.

        None if it has neither autograd nor a `vjp`. Everything is in float64.
        """
        if self.case.spec.vjp is not None and not self._is_rounded:
            return self._written_vjp(
                self.case.spec.code(self.case.spec.vjp), inputs, cotangents, wrt
            )
        if self._adapter is None:
            return None
        with self.guarded():
            return self._adapter.vjp(self._arguments(inputs, False), self._keys, cotangents, wrt)

    def _written_vjp(
        self,
        code: FunctionRef,
        inputs: Mapping[str, Tensor],
        cotangents: Mapping[str, Array],
        wrt: Sequence[str],
    ) -> dict[str, Array]:
        upstream = nest({key: array.copy() for key, array in cotangents.items()})
        with self.guarded(f"the vjp {code}"):
            function, offered = code.load(), self._arguments(inputs, copied=True)
            picked = Parameters.of(function).pick(offered, wrt=list(wrt))
            returned = function(**picked, cotangents=upstream)
        if not isinstance(returned, Mapping):
            found = type(returned).__name__
            raise BrokenReference(f"the vjp {code} returned {found}, not {{input name: gradient}}")
        grads, checked = flatten(returned), {}
        for key in (key for key in inputs if name_in(key) in wrt):
            if grads.get(key) is None:
                raise BrokenReference(f"the vjp {code} returned no gradient for {key}")
            grad, shape = np.asanyarray(values_of(grads[key])), values_of(inputs[key]).shape
            if (grad.shape, grad.dtype) != (shape, np.float64):
                raise BrokenReference(
                    f"grad {key} from the vjp {code} is {grad.dtype} {list(grad.shape)}, "
                    f"not float64 {list(shape)}"
                )
            checked[key] = np.asarray(grad)
        return checked

    def with_rounding(self, size: float, rng: np.random.Generator) -> "Reference | None":
        """The same, with every intermediate float multiplied by `1 + size * normal`.

        None for a NumPy reference, whose intermediates are not seen from here.
        """
        if self._adapter is None:
            return None
        rounded = copy.copy(self)
        rounded.function = rounded._adapter = self._adapter.with_rounding(size, rng)
        rounded._is_rounded = True
        return rounded

    @contextmanager
    def guarded(self, subject: str = "") -> Iterator[None]:
        """Around any code that the spec names. Messages speak of `subject`, or the reference."""
        try:
            if self.timeout:
                signal.setitimer(signal.ITIMER_REAL, self.timeout)
            with np.errstate(all="ignore"):
                yield
        except _BLAMED as error:
            raise self._blame(error, subject) from None
        finally:
            if self.timeout:
                signal.setitimer(signal.ITIMER_REAL, 0)

    def _blame(self, error: BaseException, subject: str) -> BrokenReference:
        """For the exception that is being handled."""
        if isinstance(error, _Overdue):
            return BrokenReference(f"{subject or self} ran over {self.timeout:g} s")
        if isinstance(error, Untrustworthy):
            return BrokenReference(f"{self} {error}", traceback.format_exc(limit=-6))
        message = f"{subject or self} raised {type(error).__name__}: {error}"
        if self.case.is_edge:
            message += "\nif this call is not valid, rule it out with a `where` in the spec"
        return BrokenReference(message, traceback.format_exc(limit=-4))

    def verify(self, outputs: Mapping[str, Tensor]) -> None:
        """Raises BrokenReference unless the outputs are what the spec promises."""
        for key, tensor in outputs.items():
            faults = [_violation(constraint, tensor) for constraint in self.case.constraints[key]]
            declared, values = self.case.spec.outputs[name_in(key)], values_of(tensor)
            if values.dtype.kind not in "biuf":
                faults = [f"holds {values.dtype}, not numbers"]
            elif values.dtype.kind == "f" and values.dtype != np.float64:
                faults = [f"is {values.dtype}; a reference computes in float64"]
            if values.dtype.kind != "f" and self._is_always_float(declared):
                faults = [f"is {values.dtype}, but the spec has no integer `dtype` on it"]
            if all(faults):
                raise BrokenReference(f"{key} from the reference {self.code} {faults[0]}")

    def _is_always_float(self, output: Output) -> bool:
        spec = self.case.spec
        dtypes = {d for each in output.dtypes for d in (spec.dtypes if each == T else [each])}
        return dtypes <= ANY_FLOAT.keys() and any(each.is_float for each in spec.inputs.values())


def _copy(tensor: Tensor) -> Tensor:
    if isinstance(tensor, Ragged):
        return Ragged(tensor.values.copy(), [level.copy() for level in tensor.offsets])
    return tensor.copy()


def _array(tensor: Any, copied: bool) -> Tensor:
    if type(tensor) is np.ndarray and tensor.dtype == np.float64:
        return tensor.copy("K") if copied else tensor
    values = np.array(values_of(tensor), copy=copied or None)
    if name_of(values.dtype) in (*NARROW_FLOATS, *CARRIERS):  # it has done the rounding itself
        values = widen(values)
    return Ragged(values, map(np.asarray, tensor.offsets)) if isinstance(tensor, Ragged) else values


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
