"""`strides`: other layouts of each input and cotangent give the right result."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from opcheck.checks.agreement import WRONG_ALREADY, as_right
from opcheck.checks.expectations import identical
from opcheck.checks.model_views import MODEL_VIEWS, model_view
from opcheck.checks.perturb import judge_on_other_values
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict, worst
from opcheck.interface.calls import Call, CallFailed, Reply
from opcheck.interface.memory import BROADCAST, LAYOUTS, view_of
from opcheck.oracle.reference import BrokenReference
from opcheck.tensors.dtypes import is_float
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, map_values, values_of
from opcheck.tensors.view import View


def applies(trial: Trial) -> bool:
    return trial.client.description.strided


def check(trial: Trial) -> Verdict | None:
    verdicts = []
    for verdict in _verdicts(trial):
        if verdict.failed:
            return verdict
        verdicts.append(verdict)
    # A kernel may decline some layouts. It has passed if it got all the others right.
    return (
        worst([v for v in verdicts if v.status != "unsupported"] or verdicts) if verdicts else None
    )


def _verdicts(trial: Trial) -> Iterator[Verdict]:
    call, plain = trial.fullest
    shapes = {key: values_of(tensor).shape for key, tensor in call.inputs.items()}
    shapes |= {f"cotangent {key}": w.shape for key, w in (call.cotangents or {}).items()}
    shapes = {key: shape for key, shape in shapes.items() if key not in call.layouts}
    together = {
        layout: keys
        for layout in (*LAYOUTS, BROADCAST)
        if (keys := {key: layout for key, shape in shapes.items() if view_of(shape, layout)})
    }
    repeatable = together.pop(BROADCAST, {})

    def attempt(layouts: dict[str, str]) -> Verdict:
        try:
            if BROADCAST in layouts.values():
                return _broadcast(trial, call, layouts)
            verdict = as_right(trial, plain, _send(trial, call, layouts))
            return verdict.noting(_words(layouts)) if verdict.failed else verdict
        except _Declined as declined:
            return declined.verdict

    chosen = trial.share("layout", list(together))
    # Frameworks keep whole kernels apart for images in this layout, so no case goes without it.
    if "channels-last" in together and any(len(shape) > 3 for shape in shapes.values()):
        chosen = list(dict.fromkeys([*chosen, "channels-last"]))
    for layout in chosen:
        if (verdict := attempt(together[layout])).failed:
            alone = map(attempt, _by_name(together[layout]).values())
            verdict = next((each for each in alone if each.failed), verdict)
        yield verdict
    # Alone too: a fast path may ask only whether some of its arguments are contiguous.
    singles = [one for layouts in together.values() for one in _by_name(layouts).values()]
    repeated = [one for name, one in _by_name(repeatable).items() if _can_repeat(trial, name)]
    yield from map(attempt, trial.share("alone", singles + repeated))
    case = trial.case
    if "model" in case.tags or (case.file and not case.in_series):
        yield from _model_views(trial, shapes, every=True)
    elif case.in_series and trial.share("model view", [True, False, False, False])[0]:
        yield from _model_views(trial, shapes, every=False)


def _model_views(
    trial: Trial, shapes: dict[str, tuple[int, ...]], every: bool
) -> Iterator[Verdict]:
    """On all tensors, and on one input alone, since a kernel may use one's strides for another."""
    tries: list[tuple[dict[str, str], bool]] = []
    for name in MODEL_VIEWS:
        if together := {key: name for key, shape in shapes.items() if model_view(shape, name)}:
            inputs = {key: name for key in together if key in trial.oracle.inputs}
            alone = list(_by_name(inputs).values()) if len(inputs) > 1 else []
            tries += [(together, True), *((each, False) for each in alone)]
    for layouts, with_gradients in tries if every else trial.share("which view", tries):
        call, plain = trial.fullest if with_gradients else (trial.forward_call, trial.forward)
        views = {key: model_view(shapes[key], name) for key, name in layouts.items()}
        try:
            reply = _send(trial, call, layouts, views)
            yield as_right(trial, plain, reply).noting(_words(layouts))
        except _Declined as declined:
            yield declined.verdict


def _by_name(layouts: dict[str, str]) -> dict[str, dict[str, str]]:
    named: dict[str, dict[str, str]] = {}
    for key, layout in layouts.items():
        named.setdefault(name_in(key), {})[key] = layout
    return named


class _Declined(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def _words(layouts: dict[str, str]) -> str:
    names = ", ".join(dict.fromkeys(map(name_in, layouts)))
    return f"with {names} in a {next(iter(layouts.values()))} layout"


def _send(
    trial: Trial,
    call: Call,
    layouts: dict[str, str],
    views: dict[str, View | None] | None = None,
    **changes: Any,
) -> Reply:
    try:
        return trial.send(call, layouts=call.layouts | (views or layouts), **changes)
    except CallFailed as failed_call:
        message = f"{_words(layouts)}\n{failed_call.message}"
        if failed_call.status == "unsupported":
            raise _Declined(Verdict("unsupported", message)) from None
        raise CallFailed(failed_call.status, message, failed_call.log) from None


def _can_repeat(trial: Trial, name: str) -> bool:
    """A stride of 0 needs equal rows, which could make integers invalid or unmask a kink."""
    if name.startswith("cotangent "):
        return not trial.expectations.gradients.masked
    inputs = trial.oracle.inputs
    return all(is_float(values_of(inputs[key])) for key in inputs if name_in(key) == name)


def _first_row(values: Array) -> Array:
    return np.ascontiguousarray(np.broadcast_to(values[:1], values.shape))


def _broadcast(trial: Trial, call: Call, layouts: dict[str, str]) -> Verdict:
    """The values differ from the case's, so the reference is asked only if the layout matters."""
    name = (BROADCAST, *layouts)
    given = call.cotangents or {}
    if repeated := {k: _first_row(w) for k, w in given.items() if f"cotangent {k}" in layouts}:
        changes: dict[str, Any] = {"cotangents": given | repeated}
    else:
        inputs = trial.oracle.inputs
        other = trial.oracle.varied(
            name, lambda: {k: map_values(_first_row, inputs[k]) for k in layouts}
        )
        call, changes = trial.forward_call, {"inputs": other.inputs}
    if (plain := trial.attempt(call, **changes)) is None:
        return PASS
    strided = _send(trial, call, layouts, **changes)
    if identical(strided.outputs, plain.outputs) and identical(strided.grads, plain.grads):
        return PASS

    def judge(reply: Reply) -> Verdict:
        if not repeated:
            return judge_on_other_values(other, reply.outputs)
        gradients = trial.expectations.gradients_for(name, given | repeated)
        return trial.judge_gradients(reply.grads, gradients)

    try:
        if not (verdict := judge(strided)).failed:
            return PASS
    except BrokenReference:
        return PASS
    return WRONG_ALREADY if judge(plain).failed else verdict.noting(_words(layouts))
