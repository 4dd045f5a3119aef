"""Collects a bundled backend's kernels from the modules of a package, with no list to edit."""

import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Registry:
    """Kernels, or known faults, for several backends. Each module registers its own."""

    def __init__(self, package: str, **defaults: Any) -> None:
        self._package, self._defaults = package, defaults
        self.calls: dict[str, list[str]] = {}
        self._entries: list[tuple[Callable[..., Any], dict[str, Any]]] = []

    def __call__(self, op: str, calls: str = "", **options: Any) -> Callable[[F], F]:
        """`calls` names the framework's functions behind a kernel, for the manual's tables."""
        self.calls[op] = [*self.calls.get(op, []), *filter(None, calls.split(", "))]

        def register(function: F) -> F:
            self._entries.append((function, {"op": op, **self._defaults, **options}))
            return function

        return register

    def __iter__(self) -> Iterator[tuple[Callable[..., Any], dict[str, Any]]]:
        import_all(import_module(self._package))
        return iter(self._entries)


def import_all(package: ModuleType) -> None:
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        import_module(module.name)
