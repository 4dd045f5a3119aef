"""The arguments of `compare`: which are tensors, what they are called, and how to pass others."""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opcheck.api.modules import Modules, module_of
from opcheck.api.nested import is_tensor, is_torch, leaves, rebuilt
from opcheck.errors import UsageError, shown
from opcheck.tensors.dtypes import DTYPES, FLOATS, name_of
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View, packed_strides

_ALIGNMENT = 256  # elements: of an offset, only what is left over by this can matter to a kernel


@dataclass(frozen=True)
class Sample:
    """One of the caller's tensors."""

    values: Array
    view: View | None  # None where it is contiguous
    requires_grad: bool = False
    device: Any = None  # None for a NumPy array

    @property
    def dtype(self) -> str:
        return name_of(self.values.dtype)


def dtype_name(tensor: Any) -> str:
    return str(tensor.dtype).removeprefix("torch.") if is_torch(tensor) else tensor.dtype.name


def _sample(tensor: Any) -> Sample:
    if not is_torch(tensor):
        strides = [stride / tensor.itemsize for stride in tensor.strides]
        is_plain = all(stride >= 0 and stride % 1 == 0 for stride in strides)
        view = _view(tensor.shape, list(map(int, strides)), 0) if is_plain else None
        return Sample(np.array(tensor, tensor.dtype.name, order="C"), view)
    from opcheck.api.torch_side import array_of

    values = array_of(tensor)
    view = _view(values.shape, list(tensor.stride()), tensor.storage_offset() % _ALIGNMENT)
    return Sample(values, view, tensor.requires_grad, tensor.device)


def _view(shape: tuple[int, ...], strides: list[int], offset: int) -> View | None:
    is_contiguous = (strides == packed_strides(shape) and not offset) or not all(shape)
    return None if is_contiguous else View(tuple(strides), offset)


def positional_names(function: Any, count: int) -> list[str | None]:
    """What a function calls its first arguments, where it says."""
    owner, skipped = getattr(function, "__self__", None), 0
    if module_of(function) is function:
        function = function.forward
    elif isinstance(owner, type) and hasattr(owner, "setup_context"):  # an autograd Function
        function = owner.forward  # type: ignore[attr-defined]
        skipped = not any("setup_context" in vars(each) for each in owner.__mro__[:1])
    try:
        parameters = list(inspect.signature(function).parameters.values())[skipped:]
    except (TypeError, ValueError):
        parameters = []
    names = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return [*names, *[None] * count][:count]


class Arguments:
    """Raises UsageError. A tensor goes by the kernel's name for it, or else the reference's."""

    def __init__(self, kernel: Any, reference: Any, args: Any, kwargs: Any) -> None:
        self.args = (args,) if is_tensor(args) else args
        self.kwargs = {} if kwargs is None else kwargs
        if not isinstance(self.args, tuple | list):
            raise UsageError(f"args is a tuple, as in args=(x, weight), not {shown(args)}")
        if not isinstance(self.kwargs, Mapping):
            raise UsageError(f'kwargs is a dict, as in kwargs={{"eps": 1e-6}}, not {shown(kwargs)}')
        self.names: list[str] = []  # of the positional ones
        self._aliases: dict[str, str] = {}
        both = (positional_names(each, len(self.args)) for each in (kernel, reference))
        for n, (ours, theirs) in enumerate(zip(*both, strict=True)):
            taken = {*self.names, *self.kwargs, None}
            self.names.append(next(str(it) for it in (ours, theirs, f"arg{n}") if it not in taken))
            self._aliases |= dict.fromkeys([theirs or "", f"arg{n}"], self.names[-1])
        self._named = dict(zip(self.names, self.args, strict=True)) | dict(self.kwargs)
        self.modules = Modules(module_of(kernel), module_of(reference), set(self._named))
        found = leaves(self._named, "") | self.modules.parameters
        tensors = {name: each for name, each in found.items() if is_tensor(each)}
        self.uses_torch = any(map(is_torch, tensors.values()))
        # Any other tensor, a complex one for instance, is handed to both functions as a constant.
        self.samples = {
            name: _sample(tensor)
            for name, tensor in tensors.items()
            if is_torch(tensor) == self.uses_torch and dtype_name(tensor) in DTYPES
        }
        if not self.samples:
            raise UsageError(
                "there is no tensor of a known dtype among the arguments; pass torch tensors or "
                f"NumPy arrays, as in args=(x, weight), of {', '.join(DTYPES)}"
            )
        self.constants = [name for name in tensors if name not in self.samples]

    @property
    def dtype(self) -> str:
        """The dtype under test: the narrowest float, since that is the one that varies."""
        found = [sample.dtype for sample in self.samples.values()]
        floats = [name for name in found if name in FLOATS]
        return min(floats, key=lambda name: FLOATS[name].bits) if floats else found[0]

    @property
    def device(self) -> Any:
        """Small tensors, such as offsets, often stay on the CPU."""
        devices = [each.device for each in self.samples.values() if each.device is not None]
        return min(devices, key=lambda device: device.type == "cpu", default=None)

    def fix_parameters(self) -> None:
        """They are no longer inputs, so each module keeps its own."""
        self.samples = {k: v for k, v in self.samples.items() if k not in self.modules.parameters}
        self.modules.parameters = {}

    def under(self, name: str) -> list[str]:
        """The tensors that a declaration means by a name: all of a list, or `xs[0]` alone."""
        name = re.sub(r"\[(\d+)\]", r".\1", name)
        head, dot, rest = name.partition(".")
        if head not in self._named and head in self._aliases:
            name = self._aliases[head] + dot + rest
        return [key for key in self.samples if key == name or key.startswith(f"{name}.")] or [name]

    def named(self, tensors: Mapping[str, Any], copy: Callable[[Any], Any]) -> dict[str, Any]:
        """Every argument by name, with these tensors and a `copy` of any other."""
        return {
            name: rebuilt(value, name, lambda key, t: tensors[key] if key in tensors else copy(t))
            for name, value in self._named.items()
        }

    def call(
        self, function: Callable[..., Any], tensors: Mapping[str, Any], copy: Callable[[Any], Any]
    ) -> Any:
        named = self.named(tensors, copy)
        positional = [named.pop(name) for name in self.names]
        with self.modules.holding(tensors, copy):
            return function(*positional, **named)
