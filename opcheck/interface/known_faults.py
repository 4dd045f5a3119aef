"""A fault of a framework that a backend knows of. It shows as `xfail`."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from opcheck.interface.calls import Call, Failure, Reply
from opcheck.interface.effects import Effect
from opcheck.tensors.dtypes import widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import map_values, values_of
from opcheck.tensors.view import View

F = TypeVar("F", bound=Callable[..., Any])
KINDS = ("bug", "documented limit", "convention")


@dataclass(frozen=True)
class WrongValues(Failure):
    """The outputs or the gradients of one reply, for the known faults that say what they do."""

    reply: Reply
    part: str  # the check that judges those values: `output` or `grad`
    backward_pass: int = 1


@dataclass(frozen=True)
class Claim:
    """A known fault's answer about a failure. One without effects explains all of it."""

    reason: str
    kind: str = ""
    corrupts: bool = False
    effects: tuple[Effect, ...] = ()
    checks: Sequence[str] = ()  # those that the fault names outright
    objection: str = ""  # why it explains nothing, though it may have applied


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
    versions: Mapping[str, SpecifierSet]
    kind: str
    evidence: str

    def __str__(self) -> str:
        return f"{self.reason} (seen on {self.seen})"

    @property
    def has_effects(self) -> bool:
        return inspect.isgeneratorfunction(self.applies)

    def explains(self, failure: Failure) -> bool:
        """Whether it applies to the call, on some version."""
        return self._effects(failure) is not None

    def claim(self, failure: Failure, installed: Mapping[str, str]) -> Claim | None:
        try:
            if (effects := self._effects(failure)) is None:
                return None
        except Exception as error:
            return Claim(str(self), objection=f"its function raised {error!r:.200}")
        if objection := self.outside(installed):
            return Claim(str(self), objection=objection)
        return Claim(str(self), self.kind, self.corrupts, effects, self.checks or ())

    def outside(self, installed: Mapping[str, str]) -> str:
        """How these versions miss its ranges; nothing if they do not."""
        for name, wanted in self.versions.items():
            if name not in installed:
                return f"it is listed for {name}{wanted}, and the backend gives no such version"
            try:
                is_inside = wanted.contains(Version(str(installed[name])).base_version)
            except InvalidVersion:
                is_inside = False
            if not is_inside:
                return f"it is listed for {name}{wanted}, and this is {installed[name]}"
        return ""

    def _effects(self, failure: Failure) -> tuple[Effect, ...] | None:
        if not self._covers(failure):
            return None
        parameters = Parameters.of(self.applies)
        arguments = parameters.pick(_arguments(failure.call), **_extras(failure))
        with np.errstate(all="ignore"):  # faults are often about NaN and overflow
            if not self.has_effects:
                return () if self.applies(**arguments) else None
            effects = tuple(self.applies(**arguments))
        for each in effects:
            if not isinstance(each, Effect):
                raise TypeError(f"it must yield what opcheck.faults has, not {type(each).__name__}")
        return effects or None

    def _covers(self, failure: Failure) -> bool:
        if self.has_effects != isinstance(failure, WrongValues):
            return False
        part = failure.part if isinstance(failure, WrongValues) else failure.check
        narrowing = (
            (failure.call.op, [self.op]),
            (failure.call.form, self.forms),
            (part if part in (self.checks or ()) else failure.check, self.checks),
            (failure.dtype, self.dtypes),
            (failure.status, self.statuses),
        )
        is_named = all(allowed is None or value in allowed for value, allowed in narrowing)
        return is_named and bool(re.search(self.message, failure.message))


def _widened(tensors: Mapping[str, Any]) -> dict[str, Any]:
    return nest({key: map_values(widen, tensor) for key, tensor in tensors.items()})


def _arguments(call: Call) -> dict[str, Any]:
    return _widened(call.inputs) | call.constants


def _extras(failure: Failure) -> dict[str, Any]:
    call = failure.call
    cotangents = call.cotangents or {}
    extras = {
        "dtype": failure.dtype,
        "wrt": call.wrt,
        "grad_outputs": tuple(name_in(key) for key, w in cotangents.items() if w.any()),
        "views": _views(call),
    }
    if not isinstance(failure, WrongValues):
        return extras
    is_backward, reply = failure.part == "grad", failure.reply
    return extras | {
        "cotangents": _widened(cotangents if is_backward else {}),
        "outputs": _widened({key: values_of(tensor) for key, tensor in reply.outputs.items()}),
        "grads": _widened(reply.grads if is_backward else {}),
        "backward_pass": failure.backward_pass,
    }


def _views(call: Call) -> dict[str, View]:
    from opcheck.interface.memory import view_of  # that module needs Backend, which needs this one

    shapes = {key: values_of(tensor).shape for key, tensor in call.inputs.items()}
    views = {
        key: view_of(shapes[key], layout) if isinstance(layout, str) else layout
        for key, layout in call.layouts.items()
        if key in shapes
    }
    return {key: view for key, view in views.items() if view is not None}


def _ranges(versions: Mapping[str, str]) -> dict[str, SpecifierSet]:
    try:
        return {name: SpecifierSet(text) for name, text in versions.items()}
    except (InvalidSpecifier, AttributeError, TypeError):
        example = '{"torch": ">=2.11,<2.14"}'
        raise ValueError(f"versions must look like {example}, not {versions!r}") from None


class KnownFaultList:
    """The part of a Backend that lists its framework's faults."""

    known_faults: list[KnownFault]
    versions: dict[str, str]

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
        versions: Mapping[str, str] | None = None,
        kind: str = "",
        evidence: str = "",
    ) -> Callable[[F], F]:
        """Lists a fault of the framework, `seen` on some version of it. See docs/known-faults.md.

        The function takes inputs (as NumPy arrays) and attributes by name. It yields what the
        fault does to that call, from `opcheck.faults`, and the rest of the result is still judged.
        Or it returns whether the call meets the fault, which excuses the whole failure.
        """
        if kind and kind not in KINDS:
            raise ValueError(f"kind must be one of {', '.join(map(repr, KINDS))}, not {kind!r}")
        narrowing, ranges = (checks, dtypes, forms, statuses, message), _ranges(versions or {})

        def register(applies: F) -> F:
            self.known_faults.append(
                KnownFault(op, reason, seen, *narrowing, applies, corrupts, ranges, kind, evidence)
            )
            return applies

        return register

    def claims(self, failure: Failure) -> list[Claim]:
        found = (fault.claim(failure, self.versions) for fault in self.known_faults)
        return [claim for claim in found if claim is not None]
