"""Judges what is left of a wrong result once the effects of known faults are taken out of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from opcheck.checks.expectations import Expectations
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import PASS, Verdict
from opcheck.interface.calls import Call, CallFailed, Reply
from opcheck.interface.effects import AsIf, Corrected, Effect, Rounded, Workaround, Wrong
from opcheck.oracle.allowance import ROUNDINGS, finite, rms
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference
from opcheck.results import Mismatch
from opcheck.tensors.dtypes import FLOATS, cast, is_float, name_of, widen
from opcheck.tensors.keys import flatten, name_in
from opcheck.tensors.ragged import Array, map_values, offsets_of, values_of, with_values

_COARSEST_FIRST = ("bfloat16", "float16", "tf32", "float32")
_MOST_DIFFERENCED = 4096  # elements of a gradient; each costs several calls of the reference


@dataclass(frozen=True)
class Observation:
    """The outputs or the gradients of one call."""

    call: Call
    reply: Reply
    part: str  # `output` or `grad`
    backward_pass: int = 1

    @property
    def tensors(self) -> dict[str, Any]:
        return self.reply.grads if self.part == "grad" else self.reply.outputs

    def label(self, key: str) -> str:
        return f"grad {key}" if self.part == "grad" else key


class _Unusable(Exception):
    """An effect does not fit the call that it was yielded for."""


def remainder(trial: Trial, seen: Observation, effects: Sequence[Effect]) -> Verdict:
    """A pass if the effects account for all that is wrong. Raises BrokenReference."""
    try:
        as_if = _changed(seen.call, _merged(effects, AsIf))
        precisions = [each.precision for each in effects if isinstance(each, Rounded)]
        judge = _trial_of(trial, as_if, precisions)
        tensors = _repaired(judge, replace(seen, call=as_if), effects)
    except _Unusable as error:
        return Verdict("fail", str(error))
    if seen.part == "output":
        verdict = judge.judge_outputs(tensors)
    elif trial.is_at_kinks(seen.call):
        verdict = trial.judge_at_kinks(tensors)
    else:
        if set(seen.call.wrt) != set(trial.backward_call.wrt):
            tensors = trial.backward.grads | tensors
        cotangents, gradients = as_if.cotangents or {}, None
        if judge is not trial or cotangents is not trial.backward_call.cotangents:
            name = tuple(w.tobytes() for w in cotangents.values())
            gradients = judge.expectations.gradients_for(name, cotangents)
        verdict = judge.judge_gradients(tensors, gradients)
    # The case's own oracle would doubt any kernel alike. Another one must be sure.
    return PASS if judge is trial and not verdict.failed else verdict


def is_left_open(mismatch: Mismatch, effects: Sequence[Effect]) -> bool:
    """Whether the worst element may hold anything, or lies in a tensor that is corrected."""
    return any(
        isinstance(each, Corrected)
        or (
            each.values is each.error is None
            and np.broadcast_to(each.where, mismatch.shape)[tuple(mismatch.index)]
        )
        for each in effects
        if isinstance(each, Wrong | Corrected) and _names(each.tensor, mismatch.tensor)
    )


def _names(name: str, label: str) -> bool:
    return name in (label, name_in(label), label.partition(" ")[0])


def _merged(effects: Sequence[Effect], kind: type[AsIf | Workaround]) -> dict[str, Any]:
    return {k: v for each in effects if isinstance(each, kind) for k, v in each.changes.items()}


def _changed(call: Call, changes: Mapping[str, Any]) -> Call:
    """Float arrays get the dtype of those that they replace."""
    inputs, constants = dict(call.inputs), dict(call.constants)
    floats = [name_of(v.dtype) for v in map(values_of, inputs.values()) if is_float(v)]
    for name, value in changes.items():
        if name == "cotangents":
            given = call.cotangents or {}
            new = {key: cast(w, name_of(given[key].dtype)) for key, w in flatten(value).items()}
            call = replace(call, cotangents=given | new) if given else call
        elif name in ("form", "wrt"):
            call = replace(call, **{name: value})
        elif name not in inputs and name not in constants:
            raise _Unusable(f"a known fault changes {name}, which {call.op} does not have")
        elif isinstance(values := values_of(value), np.ndarray):
            dtype = name_of(values_of(inputs[name]).dtype) if name in inputs else floats[0]
            array = cast(values, dtype) if is_float(values) else values
            inputs[name] = with_values(
                value if offsets_of(value) else inputs.get(name, value), array
            )
            constants.pop(name, None)
        else:
            constants[name] = value
            inputs.pop(name, None)
    return replace(call, inputs=inputs, constants=constants)


def _trial_of(trial: Trial, call: Call, precisions: Sequence[str]) -> Trial:
    """One that expects the results of this call, to the coarsest of the precisions."""
    own, kernel = trial.forward_call, trial.kernel
    is_same = call.inputs.keys() == own.inputs.keys() and call.constants == own.constants
    if is_same and not precisions and all(t is own.inputs[k] for k, t in call.inputs.items()):
        return trial
    if unknown := set(precisions) - set(_COARSEST_FIRST):
        raise _Unusable(f"a known fault names the unknown precision {min(unknown)!r}")
    if precisions:
        compute = min(precisions, key=_COARSEST_FIRST.index)
        kernel = replace(kernel, options=replace(kernel.options, compute=compute))
    if added := call.inputs.keys() - own.inputs.keys():
        raise _Unusable(f"a known fault's AsIf cannot add the input {min(added)}")
    case, reference = trial.case, trial.oracle.reference
    if not is_same:
        attrs = {name: call.constants.get(name, value) for name, value in case.attrs.items()}
        infos = {key: info for key, info in case.input_infos.items() if key in call.inputs}
        reference = Reference(replace(case, attrs=attrs, input_infos=infos), reference.timeout)
    oracle = Oracle(reference, trial.oracle.dtype, trial.oracle.seed)
    oracle.inputs = call.inputs
    return Trial(Expectations(oracle), trial.client, kernel)


def _repaired(trial: Trial, seen: Observation, effects: Sequence[Effect]) -> dict[str, Any]:
    """The tensors, with the right value in every element that an effect accounts for."""
    tensors = dict(seen.tensors)
    has_workaround = any(isinstance(each, Workaround) for each in effects)
    avoided = cache(partial(_worked_around, trial, seen, _merged(effects, Workaround)))

    def right_at(key: str, wanted: Array) -> Array:
        if has_workaround and values_of(avoided()[key]).shape == wanted.shape:
            return widen(values_of(avoided()[key]))
        if seen.part == "grad":
            return _differenced(trial, seen.call, key, wanted)
        return values_of(trial.oracle.outputs[key])

    for key, tensor in tensors.items():
        got, label = values_of(tensor), seen.label(key)
        own = [e for e in effects if isinstance(e, Wrong | Corrected) and _names(e.tensor, label)]
        for each in own:
            if isinstance(each, Corrected):
                got = cast(each.values, name_of(got.dtype))
        like = trial.oracle.inputs[key] if seen.part == "grad" else trial.oracle.output_shapes[key]
        wrongs = [each for each in own if isinstance(each, Wrong)]
        if wrongs and got.shape == values_of(like).shape:
            got = _filled(got, wrongs, partial(right_at, key))
        tensors[key] = with_values(tensor, got)
    return tensors


def _filled(got: Array, wrongs: Sequence[Wrong], right_at: Callable[[Array], Array]) -> Array:
    wide, dtype = widen(got), name_of(got.dtype)
    roundoff = ROUNDINGS * FLOATS[dtype].roundoff if dtype in FLOATS else 0.0
    excused = np.zeros(got.shape, bool)
    try:
        masks = [np.broadcast_to(each.where, got.shape).astype(bool) for each in wrongs]
        for each, mask in zip(wrongs, masks, strict=True):
            if each.values is not None:
                mask &= _near(wide, each.values, each.error, roundoff)
        if not (wanted := np.logical_or.reduce(masks)).any():
            return got
        right = right_at(np.asarray(wanted))
        for each, mask in zip(wrongs, masks, strict=True):
            if each.want is not None:
                mask &= _near(right, each.want, None, 0.0)
            if each.values is None and each.error is not None:
                mask &= _near(wide, right, each.error, 0.0)
            excused |= mask
        return np.where(excused, cast(right, dtype), got)
    except ValueError as error:
        raise _Unusable(f"a known fault's arrays do not fit {wrongs[0].tensor}: {error}") from None


def _near(got: Array, model: Array | float, error: Array | float | None, roundoff: float) -> Array:
    model = np.asarray(model, float)
    with np.errstate(all="ignore"):
        allowed = roundoff * (np.abs(finite(model)) + rms(finite(model)))
        is_close = np.abs(got - model) <= allowed + (0 if error is None else error)
    return np.asarray((got == model) | (np.isnan(got) & np.isnan(model)) | is_close)


def _differenced(trial: Trial, call: Call, key: str, wanted: Array) -> Array:
    """These elements of a gradient, from the reference."""
    if (count := np.count_nonzero(wanted)) > _MOST_DIFFERENCED:
        raise _Unusable(f"to excuse {count:,} elements of grad {key}, a fault needs a Workaround")
    gradients = Gradients(trial.oracle, call.cotangents)
    start, right = gradients.differences.inputs.spans[key].start, np.zeros(wanted.shape)
    right[wanted] = gradients.careful(start + np.flatnonzero(wanted))[0]
    return right


def _worked_around(trial: Trial, seen: Observation, changes: dict[str, Any]) -> dict[str, Any]:
    others = {name: value for name, value in changes.items() if name != "dtype"}
    call = replace(_changed(seen.call, others), layouts={}, is_first=False, show_held=False)
    if seen.part == "output":
        call = replace(call, cotangents=None, wrt=())
    if "dtype" in changes:
        call = _in_dtype(call, changes["dtype"])
    try:
        return replace(seen, reply=trial.client.call(call)).tensors
    except CallFailed as failed_call:
        raise _Unusable(f"a known fault's workaround failed: {failed_call.message}") from None


def _in_dtype(call: Call, dtype: str) -> Call:
    def converted(values: Array) -> Array:
        return cast(values, dtype) if is_float(values) else values

    return replace(
        call,
        inputs={key: map_values(converted, tensor) for key, tensor in call.inputs.items()},
        cotangents=call.cotangents and {key: converted(w) for key, w in call.cotangents.items()},
        outputs={
            key: replace(meta, dtype=dtype) if meta and meta.dtype in FLOATS else meta
            for key, meta in call.outputs.items()
        },
    )
