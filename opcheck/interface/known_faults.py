"""A fault of a framework that a backend knows of. It shows as `xfail`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from opcheck.interface.calls import Failure
from opcheck.tensors.dtypes import widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import map_values

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class KnownFault:
    op: str
    reason: str
    seen: str
    checks: Sequence[str] | None
    dtypes: Sequence[str] | None
    forms: Sequence[str] | None
    statuses: Sequence[str]
    message: str
    applies: Callable[..., Any]
    corrupts: bool

    def __str__(self) -> str:
        return f"{self.reason} (seen on {self.seen})"

    def explains(self, failure: Failure) -> bool:
        call = failure.call
        narrowing = (
            (call.op, [self.op]),
            (call.form, self.forms),
            (failure.check, self.checks),
            (failure.dtype, self.dtypes),
            (failure.status, self.statuses),
        )
        if any(allowed is not None and value not in allowed for value, allowed in narrowing):
            return False
        if not re.search(self.message, failure.message):
            return False
        inputs = nest({key: map_values(widen, tensor) for key, tensor in call.inputs.items()})
        pulled = [name_in(key) for key, w in (call.cotangents or {}).items() if w.any()]
        arguments = Parameters.of(self.applies).pick(
            inputs | call.constants, dtype=failure.dtype, wrt=call.wrt, grad_outputs=tuple(pulled)
        )
        return bool(self.applies(**arguments))


class KnownFaultList:
    """The part of a Backend that lists its framework's faults."""

    known_faults: list[KnownFault]

    def known_fault(
        self,
        op: str,
        *,
        reason: str,
        seen: str,
        checks: Sequence[str] | None = None,
        dtypes: Sequence[str] | None = None,
        forms: Sequence[str] | None = None,
        statuses: Sequence[str] = ("fail",),
        message: str = "",
        corrupts: bool = False,
    ) -> Callable[[F], F]:
        """Lists a fault of the framework, `seen` on some version of it.

        The function takes inputs (as NumPy arrays), attributes, `dtype`, `wrt` and `grad_outputs`
        by name, and says whether a call meets the fault. The other arguments narrow it further;
        `message` is a regex. After a fault that `corrupts` memory, the worker is replaced.
        """

        def register(applies: F) -> F:
            fault = KnownFault(
                op, reason, seen, checks, dtypes, forms, statuses, message, applies, corrupts
            )
            self.known_faults.append(fault)
            return applies

        return register
