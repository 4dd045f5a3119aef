"""A kernel and its reference, as functions of named tensors: the form that the checks call."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from opcheck.api.arguments import Arguments, dtype_name
from opcheck.api.lifted_array import lifted
from opcheck.api.modules import module_of
from opcheck.api.nested import is_tensor, is_torch, leaves, outputs_in
from opcheck.api.settings import name_of_function
from opcheck.errors import Untrustworthy, UsageError
from opcheck.interface.backend import Backend
from opcheck.interface.executor import summarise
from opcheck.oracle.allowance import finite, rms
from opcheck.tensors.dtypes import DTYPES, FLOATS, widen
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array

_WIDE, _HALF = ("float64", "float32"), ("float16", "bfloat16")
_FLOAT32_ERROR = 2.0**-19


class Signature(NamedTuple):
    dtypes: dict[str, str]  # that the kernel must return, by output
    rounds_inside: bool  # a wide output has passed through the half type under test


class Refused(Exception):
    """The reference raises on these tensors. The text follows "the reference"."""


def _copy(tensor: Any) -> Any:
    return tensor.detach().clone() if is_torch(tensor) else tensor.copy()


def _as_array(tensor: Any) -> Any:
    return tensor.numpy(force=True).copy() if is_torch(tensor) else tensor.copy()


class Pair:
    def __init__(
        self,
        kernel: Callable[..., Any],
        reference: Callable[..., Any],
        vjp: Callable[..., Any] | None,
        arguments: Arguments,
        backend: Backend,
        in_place: Mapping[str, str],
    ) -> None:
        self._kernel, self._reference, self._vjp = kernel, reference, vjp
        self.arguments, self.backend, self._in_place = arguments, backend, in_place
        self.has_vjp = vjp is not None
        self.name = name_of_function(reference)
        self.in_torch = not backend.takes_numpy  # of the reference, until `prepare` knows better
        self.skipped: set[str] = set()  # what the reference returns besides tensors
        # Those that the caller kept on the CPU, beside tensors on the kernel's device.
        self._on_cpu: list[str] = []
        self._around: contextlib.AbstractContextManager[Any] = contextlib.nullcontext()
        self._first_call: tuple[Mapping[str, Array], dict[str, Any]] | None = None

    def kernel(self, /, **tensors: Any) -> dict[str, Any] | None:
        returned = outputs_in(self.arguments.call(self._kernel, self._placed(tensors), _copy))
        return {key: each for key, each in returned.items() if key not in self.skipped} or None

    def vjp(self, /, cotangents: dict[str, Any], **tensors: Any) -> Any:
        """Called by name, like a backend's."""
        assert self._vjp is not None
        tensors = self._placed(tensors)
        offered = self.arguments.named(tensors, _copy)
        offered |= {name: tensors[name] for name in self.arguments.modules.parameters}
        with self.arguments.modules.holding(tensors, _copy):
            grads = self._vjp(cotangents=cotangents, **Parameters.of(self._vjp).pick(offered))
        return leaves(grads, "") if isinstance(grads, Mapping) else grads

    def _placed(self, tensors: dict[str, Any]) -> dict[str, Any]:
        return tensors | {name: tensors[name].cpu() for name in self._on_cpu}

    def reference(self, /, **tensors: Any) -> dict[str, Any]:
        """On float64 tensors. A torch reference is lifted by the adapter around this."""
        if self.in_torch:
            with self._around:
                return self._outputs(tensors, _copy)
        return self._outputs({name: lifted(each) for name, each in tensors.items()}, _as_array)

    def _outputs(self, tensors: dict[str, Any], copy: Callable[[Any], Any]) -> dict[str, Any]:
        returned = outputs_in(self.arguments.call(self._reference, tensors, copy))
        if not returned:  # it works in place, as the kernel declares
            return {key: tensors[to] for key, to in self._in_place.items() if to in tensors}
        kept = {k: v for k, v in returned.items() if is_tensor(v) or isinstance(v, np.generic)}
        self.skipped |= returned.keys() - kept.keys()
        return kept

    def prepare(self, is_moved: bool) -> list[str]:
        """Finds out how to call the two, and returns notes on what will not be checked."""
        arguments, notes = self.arguments, []
        if not is_moved:
            self._on_cpu = [
                n for n, each in arguments.samples.items() if each.device != arguments.device
            ]
        inputs = {name: sample.values for name, sample in arguments.samples.items()}
        plain = [each for each in (self._kernel, self._reference) if module_of(each) is None]
        if arguments.modules.parameters and plain and not self._shares_parameters(plain[0], inputs):
            arguments.fix_parameters()
            inputs = {name: inputs[name] for name in arguments.samples}
            notes.append(
                f"the module's parameters stay as they are, and their gradients are not checked: "
                f"{name_of_function(plain[0])} does not read them from the module"
            )
        if arguments.constants:
            notes.append(f"passed as they are, with no gradient: {', '.join(arguments.constants)}")
        self._find_framework(inputs)
        return notes

    def _find_framework(self, inputs: Mapping[str, Array]) -> None:
        """A kernel on torch tensors may have a reference in NumPy."""
        if not self.in_torch:
            return
        with contextlib.suppress(Exception):
            outputs = self._natively(inputs, self.arguments.dtype)
            if any(map(is_torch, outputs.values())):
                self._first_call = inputs, outputs
                return
        self.in_torch = False
        with contextlib.suppress(Exception):
            if not any(map(is_torch, self.widely(inputs).values())):
                return
        self.in_torch = True

    def _natively(self, inputs: Mapping[str, Array], dtype: str) -> dict[str, Any]:
        first, self._first_call = self._first_call, None
        if first and all(values is first[0][name] for name, values in inputs.items()):
            return first[1]
        wrap = self.backend.wrap if self.in_torch else np.copy
        tensors = {name: wrap(values) for name, values in inputs.items()}
        if not self.in_torch:
            with np.errstate(all="ignore"):
                return self._outputs(tensors, _copy)
        from opcheck.api.torch_side import DefaultEpsilon

        with (epsilon := DefaultEpsilon(dtype)):
            outputs = self._outputs(self._placed(tensors), _copy)
        self._around = epsilon if epsilon.is_needed else contextlib.nullcontext()
        return outputs

    def widely(self, inputs: Mapping[str, Array]) -> dict[str, Any]:
        wide = {name: np.array(widen(values)) for name, values in inputs.items()}
        if self.in_torch:
            from opcheck.backends.torch.reference import TorchReference

            return TorchReference(self.reference)(**wide)
        with np.errstate(all="ignore"):
            return self.reference(**wide)

    def signature(self, inputs: Mapping[str, Array], dtype: str) -> Signature:
        """From the reference, run as it is. Raises Refused, or UsageError."""
        try:
            outputs = (
                self._natively(inputs, dtype) if self.in_torch != self.backend.takes_numpy else None
            )
        except Exception:
            outputs = None  # it may need float64, or have no CPU kernel for a half type
        try:
            found = {key: dtype_name(t) for key, t in (outputs or self.widely(inputs)).items()}
        except Exception as error:
            text = str(error) if isinstance(error, Untrustworthy) else f"raised {summarise(error)}"
            raise Refused(text) from error
        if not found:
            raise UsageError(
                f"the reference {self.name} returned no tensor; if it writes into an argument, "
                'say which, as in in_place={"out": "x"}'
            )
        if odd := [f"{key} is {name}" for key, name in found.items() if name not in DTYPES]:
            raise UsageError(f"from the reference, {odd[0]}; return one of {', '.join(DTYPES)}")
        wider = {key: t for key, t in (outputs or {}).items() if found[key] in _WIDE}
        rounds = dtype in _HALF and bool(wider) and self._rounds_inside(inputs, wider)
        if dtype == "float64" or "float64" not in found.values():
            return Signature(found, rounds)
        # A reference that widens by hand says nothing of the kernel's dtype.
        usual = dtype if dtype in FLOATS else "float32"
        own = self._kernel_dtypes(inputs)
        for key in (key for key, name in found.items() if name == "float64"):
            found[key] = own[key] if own.get(key) in _WIDE else usual
        return Signature(found, rounds)

    def _rounds_inside(self, inputs: Mapping[str, Array], outputs: dict[str, Any]) -> bool:
        """Whether wide outputs are further from the exact ones than float32 would leave them."""
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            exact = self.widely(inputs)
            errors = {key: finite(_as_array(t) - exact[key]) for key, t in outputs.items()}
            return any(rms(errors[k]) > _FLOAT32_ERROR * rms(finite(exact[k])) for k in errors)
        return False

    def _kernel_dtypes(self, inputs: Mapping[str, Array]) -> dict[str, str]:
        try:
            outputs = self.kernel(
                **{name: self.backend.wrap(each) for name, each in inputs.items()}
            )
            return {key: dtype_name(tensor) for key, tensor in (outputs or {}).items()}
        except Exception:
            return {}  # the `output` check reports it

    def _shares_parameters(self, function: Callable[..., Any], inputs: Mapping[str, Array]) -> bool:
        """Whether a plain function reads the other side's parameters through their module."""
        tensors = self._placed({name: self.backend.wrap(each) for name, each in inputs.items()})
        for name in self.arguments.modules.parameters:
            if tensors[name].is_floating_point():
                tensors[name].fill_(np.nan)
        with contextlib.suppress(Exception):
            outputs = outputs_in(self.arguments.call(function, tensors, _copy)).values()
            return any(is_torch(each) and bool(each.isnan().any()) for each in outputs)
        return False
