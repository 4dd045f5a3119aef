"""Which of a call's named values a function takes. Kernels and references are called alike."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Parameters:
    named: frozenset[str]
    required: frozenset[str]
    takes_all: bool  # it has **kwargs
    is_runner: bool = False  # no function, but a program that declines what it does not know

    @classmethod
    def of(cls, function: Callable[..., Any]) -> "Parameters":
        found = inspect.signature(function).parameters.values()
        named = [p for p in found if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
        return cls(
            named=frozenset(p.name for p in named),
            required=frozenset(p.name for p in named if p.default is p.empty),
            takes_all=any(p.kind is p.VAR_KEYWORD for p in found),
        )

    def takes(self, name: str) -> bool:
        return self.takes_all or name in self.named

    def pick(self, offered: Mapping[str, Any], **extras: Any) -> dict[str, Any]:
        """What it takes of `offered`, and those `extras` that it names outright."""
        picked = {name: value for name, value in offered.items() if self.takes(name)}
        return picked | {name: value for name, value in extras.items() if name in self.named}
