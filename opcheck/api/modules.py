"""The parameters of an `nn.Module`, as further inputs that the kernel and the reference share."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from opcheck.errors import UsageError


def module_of(function: Any) -> Any:
    """The module that a callable is, or is a method of; else None."""
    function = getattr(function, "func", function)
    owner = getattr(function, "__self__", function)
    is_module = "torch" in sys.modules and isinstance(owner, sys.modules["torch"].nn.Module)
    return owner if is_module else None


class Modules:
    """Both modules get the reference's values, in the dtypes and on the device of the kernel's."""

    def __init__(self, kernel: Any, reference: Any, taken: set[str]) -> None:
        self._modules = [*{id(m): m for m in (kernel, reference) if m is not None}.values()]
        self.parameters: dict[str, Any] = {}
        self._names: dict[int, str] = {}
        for name, ours, theirs in _pairs(kernel, reference):
            name = f"self.{name}" if name in taken else name
            self._names |= dict.fromkeys([id(ours), id(theirs)], name)
            is_tracked = ours.requires_grad and theirs.requires_grad
            self.parameters[name] = theirs.detach().to(ours).requires_grad_(is_tracked)

    @contextmanager
    def holding(self, tensors: Mapping[str, Any], copy: Callable[[Any], Any]) -> Iterator[None]:
        """The modules hold these parameters meanwhile, and copies of their buffers."""
        originals = []
        try:
            for part in {id(p): p for m in self._modules for p in m.modules()}.values():
                for table in (part._parameters, part._buffers):
                    originals.append((table, dict(table)))
                    for key, tensor in table.items():
                        if (name := self._names.get(id(tensor), "")) in tensors:
                            table[key] = tensors[name]
                        elif tensor is not None:
                            table[key] = copy(tensor)
            yield
        finally:
            for table, original in originals:
                table.clear()
                table.update(original)


def _pairs(kernel: Any, reference: Any) -> list[tuple[str, Any, Any]]:
    """By name, and those that are left over by their order."""
    if kernel is None or reference is None:
        only = reference if kernel is None else kernel
        return [] if only is None else [(name, p, p) for name, p in only.named_parameters()]
    ours, theirs = dict(kernel.named_parameters()), dict(reference.named_parameters())
    our_rest = [name for name in ours if name not in theirs]
    their_rest = [name for name in theirs if name not in ours]
    names = {name: name for name in ours if name in theirs}
    names |= dict(zip(our_rest, their_rest, strict=False))
    if len(ours) != len(theirs) or any(ours[a].shape != theirs[b].shape for a, b in names.items()):
        raise UsageError(
            "the two modules must have the same parameters, by name or in order\n"
            f"  the kernel has {_listed(ours)}\n  the reference has {_listed(theirs)}\n"
            "compare two functions that take the weights as arguments instead"
        )
    return [
        (names[name].removeprefix("_orig_mod."), ours[name], theirs[names[name]]) for name in ours
    ]


def _listed(parameters: dict[str, Any]) -> str:
    shown = [f"{name} {list(tensor.shape)}" for name, tensor in parameters.items()]
    return ", ".join(shown[:12] + ["..."] * (len(shown) > 12)) or "none"
