"""`strides`: other layouts of each input and cotangent give the right result."""

from collections.abc import Iterator

import numpy as np

from opcheck.backends.calls import Call, Reply, Stopped
from opcheck.backends.memory import BROADCAST, LAYOUTS, strides_of
from opcheck.checks.agreement import WRONG_ALREADY, as_right
from opcheck.checks.judge import judge_outputs
from opcheck.checks.trial import Trial, identical
from opcheck.checks.verdict import PASS, Verdict, worst
from opcheck.oracle.reference import BrokenReference
from opcheck.tensors.dtypes import is_float
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, map_values, values_of


def applies(trial: Trial) -> bool:
    return trial.callee.description.strided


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
    names = list(dict.fromkeys(map(name_in, shapes)))

    def laid_out(layout: str, *chosen: str) -> dict[str, str]:
        keys = (key for key in shapes if name_in(key) in chosen)
        return {key: layout for key in keys if strides_of(shapes[key], layout)}

    def attempt(layouts: dict[str, str]) -> Verdict:
        try:
            return as_right(trial, plain, _send(trial, call, layouts)).noting(_words(layouts))
        except _Declined as declined:
            return declined.verdict

    for layout in LAYOUTS:
        if layouts := laid_out(layout, *names):
            if (verdict := attempt(layouts)).failed:
                alone = (attempt(one) for name in names if (one := laid_out(layout, name)))
                verdict = next((each for each in alone if each.failed), verdict)
            yield verdict
    # Alone too: a fast path may ask only whether some of its arguments are contiguous.
    turn = trial.turn("strides", 12 * len(names))
    for n, name in enumerate(names if trial.is_thorough else [names[turn % len(names)]]):
        options = [layouts for layout in LAYOUTS if (layouts := laid_out(layout, name))]
        if options:
            yield attempt(options[(turn // len(names) + n) % len(options)])
    floats = [name for name in names if laid_out(BROADCAST, name) and _can_repeat(trial, name)]
    for name in floats if trial.is_thorough else floats[turn % (len(floats) or 1) :][:1]:
        try:
            yield _broadcast(trial, call, laid_out(BROADCAST, name))
        except _Declined as declined:
            yield declined.verdict


class _Declined(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def _words(layouts: dict[str, str]) -> str:
    names = ", ".join(dict.fromkeys(map(name_in, layouts)))
    return f"with {names} in a {next(iter(layouts.values()))} layout"


def _send(trial: Trial, call: Call, layouts: dict[str, str], **changes: object) -> Reply:
    try:
        return trial.send(call, layouts=layouts, **changes)
    except Stopped as stopped:
        message = f"{_words(layouts)}\n{stopped.message}"
        if stopped.status == "unsupported":
            raise _Declined(Verdict("unsupported", message)) from None
        raise Stopped(stopped.status, message, stopped.log) from None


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
        changes: dict[str, object] = {"cotangents": given | repeated}
    else:
        inputs = trial.oracle.inputs
        other = trial.oracle.varied(
            name, lambda: {k: map_values(_first_row, inputs[k]) for k in layouts}
        )
        call, changes = trial.forward_call, {"inputs": other.inputs}
    try:
        plain = trial.send(call, **changes)
    except Stopped as stopped:
        if stopped.status in ("crash", "timeout"):
            raise
        return PASS  # equal rows are outside this op's domain
    strided = _send(trial, call, layouts, **changes)
    if identical(strided.outputs, plain.outputs) and identical(strided.grads, plain.grads):
        return PASS

    def judge(reply: Reply) -> Verdict:
        if not repeated:
            return judge_outputs(other, reply.outputs)
        gradients = trial.expectations.gradients_for(name, given | repeated)
        return trial.judge_gradients(reply.grads, gradients)

    try:
        if not (verdict := judge(strided)).failed:
            return PASS
    except BrokenReference:
        return PASS
    return WRONG_ALREADY if judge(plain).failed else verdict.noting(_words(layouts))
