"""The plug-in interface: a named set of kernels that take and give NumPy arrays."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from opcheck.interface.calls import CallFailed, Description, KernelInfo, KernelOptions
from opcheck.interface.known_faults import KnownFaultList
from opcheck.interface.options import read_options
from opcheck.tensors.dtypes import DEFAULT_DTYPES, canonical
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array

F = TypeVar("F", bound=Callable[..., Any])
constructed: list["Backend"] = []  # how the backends of a file are found


class Unsupported(Exception):
    """Raised by a kernel for a valid call that it does not implement."""


class Unavailable(Exception):
    """Raised by `setup`, or on import, where a backend cannot run on this machine."""


@dataclass(frozen=True)
class Registered:
    function: Callable[..., Any]
    dtypes: tuple[str, ...] = DEFAULT_DTYPES
    options: KernelOptions = KernelOptions()  # noqa: RUF009 (it is frozen)

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters.of(self.function)


class _WithInt64(tuple[str, ...]):
    """Narrowing the float dtypes is not meant to switch off the ops that have no float input."""


def _dtypes(dtypes: Iterable[Any]) -> tuple[str, ...]:
    named = tuple(map(canonical, [dtypes] if isinstance(dtypes, str) else dtypes))
    return named if "int64" in named else _WithInt64((*named, "int64"))


class Backend(KnownFaultList):
    """Kernels that get fresh C-contiguous NumPy arrays, by keyword, and return their outputs.

    `setup` runs once in each worker and may raise `Unavailable`. A `strided` backend is also given
    other layouts. One that is not `deterministic` may round differently from call to call.
    """

    has_autograd = False
    takes_numpy = True
    # How `unwrap` makes its copy. A worker puts a large one straight into shared memory instead.
    copy_out: Callable[[Array], Array] = staticmethod(np.ndarray.copy)

    def __init__(
        self,
        name: str,
        dtypes: Iterable[Any] | None = None,
        versions: Mapping[str, str] | None = None,
        setup: Callable[[], object] | None = None,
        strided: bool = False,
        deterministic: bool = True,
    ) -> None:
        if not isinstance(name, str) or name in ("", "reference"):
            raise ValueError(f"a backend cannot be named {name!r}; give it another name")
        self.name = name
        self.dtypes = DEFAULT_DTYPES if dtypes is None else _dtypes(dtypes)
        self.versions = dict(versions or {})
        self.setup = setup
        self.strided = strided
        self.deterministic = deterministic
        self.kernels: dict[tuple[str, str], Registered] = {}
        self.vjps: dict[tuple[str, str], Registered] = {}
        self.known_faults = []
        constructed.append(self)

    def kernel(
        self, op: str, form: str = "default", dtypes: Iterable[Any] | None = None, **options: Any
    ) -> Callable[[F], F]:
        """Registers one way to call `op`, for these dtypes or else the backend's.

        The `options` are what it declares: `compute`, `overwrites`, `in_place`, `no_grad`,
        `backward_once` and `mixed`.
        """
        own = self.dtypes if dtypes is None else _dtypes(dtypes)
        return self._registrar("kernel", self.kernels, op, form, own, read_options(options))

    def vjp(self, op: str, form: str = "default", **options: Any) -> Callable[[F], F]:
        """Registers the backward pass: from `cotangents` and inputs to {input name: gradient}."""
        return self._registrar("vjp", self.vjps, op, form, self.dtypes, read_options(options))

    def _registrar(
        self,
        kind: str,
        table: dict[tuple[str, str], Registered],
        op: str,
        form: str,
        dtypes: tuple[str, ...],
        options: KernelOptions,
    ) -> Callable[[F], F]:
        if not isinstance(op, str):
            raise TypeError(f'name the op, as in @backend.{kind}("softmax")')

        def register(function: F) -> F:
            if (op, form) in table:
                raise ValueError(f"{self.name} has a {kind} for {op} already; give one a `form`")
            table[op, form] = Registered(function, dtypes, options)
            return function

        return register

    def describe(self) -> Description:
        if orphans := self.vjps.keys() - self.kernels.keys():
            op, form = min(orphans)
            raise ValueError(f"the vjp of {op} (form {form!r}) has no kernel; check both names")
        return Description(
            self.name,
            self.device_name(),
            {str(name): str(version) for name, version in self.versions.items()},
            tuple(self._describe_kernel(*key) for key in self.kernels),
            self.strided,
            self.deterministic,
            self.gpus(),
            frozenset(fault.op for fault in self.known_faults),
            frozenset(str(fault) for fault in self.known_faults if fault.corrupts),
        )

    def _describe_kernel(self, op: str, form: str) -> KernelInfo:
        kernel, vjp = self.kernels[op, form], self.vjps.get((op, form))
        return KernelInfo(
            op,
            form,
            tuple(kernel.dtypes),
            kernel.parameters,
            has_gradient=vjp is not None or self.has_autograd,
            selects_gradients="wrt" in vjp.parameters.named if vjp else self.has_autograd,
            fills_buffers=any("buffers" in each.parameters.named for each in (kernel, vjp) if each),
            options=kernel.options,
            vjp_options=vjp.options if vjp else KernelOptions(),
            implied_dtypes=("int64",) if isinstance(kernel.dtypes, _WithInt64) else (),
        )

    # A subclass for a framework with an array type of its own overrides what follows.

    def start(self) -> None:
        if self.setup is not None:
            self.setup()

    def device_name(self) -> str:
        return "cpu"

    def gpus(self) -> int:
        return 0

    def synchronize(self) -> None:
        """Waits for the device, so that its errors are raised by the call that made them."""

    def poison_free_memory(self, sizes: Iterable[int]) -> None:
        """Fills with NaN what the device's allocator would hand out for so many bytes each."""

    def is_fatal(self, error: Exception) -> bool:
        """Whether an exception leaves the process unfit for further calls."""
        return "cuda" in f"{type(error).__name__} {error}".lower()

    def wrap(self, array: Array) -> Any:
        """A fresh, contiguous copy in the backend's own type."""
        return array.copy()

    def adopt(self, flat: Array) -> Any:
        """Like `wrap`, but with no copy on the host: `flat` is gigabytes of untouched memory."""
        if type(self).wrap is not Backend.wrap:
            raise CallFailed("unsupported", "so wide a view needs the backend's `adopt` method")
        return flat

    def unwrap(self, tensor: Any) -> Array:
        """A NumPy copy. Raises TypeError, with a text that follows the tensor's name."""
        if not hasattr(tensor, "__array__") and not isinstance(tensor, int | float):
            raise TypeError(f"is {type(tensor).__name__}, not an array")
        return self.copy_out(np.asarray(tensor))

    def view(self, flat: Any, shape: Sequence[int], strides: Sequence[int], offset: int) -> Any:
        """A view into a wrapped vector. Strides and offset count elements."""
        steps = [stride * flat.itemsize for stride in strides]
        return np.ndarray(shape, flat.dtype, flat, offset * flat.itemsize, steps)

    def track(self, tensor: Any) -> Any:
        """Marks an input whose gradient autograd will be asked for."""
        raise NotImplementedError

    def writable(self, tracked: Any) -> Any:
        """A tracked input's memory, as a tensor that autograd lets a kernel write into."""
        return tracked

    def backward(
        self, outputs: Sequence[Any], cotangents: Sequence[Any], inputs: Sequence[Any], times: int
    ) -> Iterator[Sequence[Any]]:
        """The gradients of tracked inputs by autograd, this many times over."""
        raise NotImplementedError
