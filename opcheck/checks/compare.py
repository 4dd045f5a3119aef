"""Holds what a backend returned against an oracle: dtype, then shape, then LoD, then values."""

from collections.abc import Callable, Mapping

import numpy as np

from opcheck.cases.case import ROWS
from opcheck.checks.mismatch import TensorLabel, failure, marked
from opcheck.checks.verdict import Verdict, worst
from opcheck.oracle.allowance import Comparison
from opcheck.oracle.gradient_rules import Judgement
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference
from opcheck.tensors.dtypes import is_float, name_of, widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, Tensor, map_values, offsets_of, values_of


def _label(name: str, tensor: Tensor, axis: int | None) -> TensorLabel:
    offsets = offsets_of(tensor)
    return TensorLabel(name, offsets[-1] if offsets else None, None if axis == ROWS else axis)


def output_label(oracle: Oracle, key: str) -> TensorLabel:
    batch = oracle.case.batch
    return _label(key, oracle.outputs[key], batch.outputs.get(key) if batch else None)


def input_label(oracle: Oracle, key: str, prefix: str = "") -> TensorLabel:
    batch = oracle.case.batch
    return _label(prefix + key, oracle.inputs[key], batch.inputs.get(key) if batch else None)


def _misshapen(name: str, got: Array, dtype: str, shape: tuple[int, ...]) -> str:
    if name_of(got.dtype) != dtype:
        return f"{name} has dtype {got.dtype}, want {dtype}"
    return f"{name} has shape {list(got.shape)}, want {list(shape)}" if got.shape != shape else ""


def wrong_lod(name: str, got: Tensor, want: Tensor) -> str:
    found, wanted = ([level.tolist() for level in offsets_of(each)] for each in (got, want))
    if found == wanted:
        return ""
    has = f"has the LoD offsets {found!s:.200}" if found else "is dense, with no LoD"
    return f"{name} {has}, want {f'the offsets {wanted!s:.200}' if wanted else 'a dense tensor'}"


def judge_outputs(oracle: Oracle, outputs: Mapping[str, Tensor], tight: bool = False) -> Verdict:
    malformed = {key: text for key in oracle.outputs if (text := _malformed(oracle, key, outputs))}
    by_function = {key for key in oracle.outputs if oracle.case.spec.outputs[name_in(key)].compare}
    # A function is shown all outputs, so it cannot be asked while one is malformed.
    unfit = {*malformed, *by_function} if malformed else ()
    values = worst(
        by_spec(oracle, key, outputs)
        if key in by_function
        else _by_allowance(oracle, key, values_of(outputs[key]), tight)
        for key in oracle.outputs
        if key not in unfit
    )
    return Verdict("fail", next(iter(malformed.values())), behind=values) if malformed else values


def _malformed(oracle: Oracle, key: str, outputs: Mapping[str, Tensor]) -> str:
    got, want = outputs[key], oracle.outputs[key]
    text = _misshapen(key, values_of(got), oracle.dtype_of(key), values_of(want).shape)
    return text or wrong_lod(key, got, want)


def _by_allowance(oracle: Oracle, key: str, got: Array, tight: bool) -> Verdict:
    rule, comparison = oracle.case.rule(oracle.dtype), oracle.expected[key].compare(got)
    label = output_label(oracle, key)
    missed = comparison.ratio > 1 or (tight and comparison.grade == "standard")
    if key in oracle.floats and not rule.exact and not rule.output:
        if missed and oracle.overflows:
            return Verdict("inconclusive", f"{key} comes too close to the largest {oracle.dtype}")
        if oracle.ill_conditioned(key) or (not missed and _zeros_would_pass(comparison)):
            if comparison.stray.any():
                return failure(label, comparison, only=comparison.stray)
            return Verdict("inconclusive", f"rounding to {oracle.dtype} can swamp {key}")
    if missed:
        return failure(label, comparison, tight)
    if key in oracle.floats and rule.exact and _has_negative_zero(oracle):
        flipped = (comparison.got == 0) & (
            np.signbit(comparison.got) != np.signbit(oracle.floats[key])
        )
        if flipped.any():
            return marked(label, np.asarray(flipped), "a zero has the wrong sign")
    return Verdict("pass", ratio=comparison.ratio, grade=comparison.grade)


def _zeros_would_pass(comparison: Comparison) -> bool:
    want = np.abs(comparison.expected.values)
    return comparison.grade == "standard" and bool((want <= comparison.allowed()).all())


def _has_negative_zero(oracle: Oracle) -> bool:
    """Only then is the sign of a zero data to be moved, rather than a trace of how it was made."""
    arrays = [values for t in oracle.wide.values() if is_float(values := values_of(t))]
    written = any(info.written is not None for info in oracle.case.input_infos.values())
    return written and any((np.signbit(values) & (values == 0)).any() for values in arrays)


def by_spec(oracle: Oracle, key: str, outputs: Mapping[str, Tensor]) -> Verdict:
    """Asks the function that the spec names under `compare`."""
    spec = oracle.case.spec
    code = spec.code(spec.outputs[name_in(key)].compare or "")
    wide = {name: map_values(widen, tensor) for name, tensor in outputs.items()}
    offered = nest(oracle.wide) | oracle.case.constants
    offered |= {"got": wide[key], "want": oracle.outputs[key]}
    with oracle.reference.guarded():
        function = code.load()
        try:
            outcome = function(**Parameters.of(function).pick(offered, outputs=nest(wide)))
        except AssertionError as error:
            outcome = str(error) or False
        except Exception as error:
            # If it raises on the reference's own outputs too, it is the spec that is broken.
            right = offered | {"got": oracle.outputs[key]}
            function(**Parameters.of(function).pick(right, outputs=nest(oracle.outputs)))
            outcome = f"{code} raised {type(error).__name__} on it: {error}"
    if isinstance(outcome, str):
        return Verdict("fail", f"{key}: {outcome}") if outcome else Verdict("pass")
    if outcome is not None and np.asarray(outcome).dtype != bool:
        raise BrokenReference(f"{code} must return a bool, an array of them, a text or None")
    if outcome is None or np.all(outcome):
        return Verdict("pass")
    if np.shape(outcome) == values_of(wide[key]).shape:
        return marked(output_label(oracle, key), ~np.asarray(outcome), f"{code} rejects it")
    return Verdict("fail", f"{key}: {code} rejects it")


def judge_gradients(
    gradients: Gradients,
    rule: Callable[[Mapping[str, Array]], Judgement],
    grads: Mapping[str, Array],
    tight: bool = False,
) -> Verdict:
    oracle = gradients.oracle
    for key, got in grads.items():
        like = values_of(oracle.inputs[key])
        if text := _misshapen(f"grad {key}", got, name_of(like.dtype), like.shape):
            return Verdict("fail", text)
    judgement = rule(grads)
    missed = [
        (key, each)
        for key, each in judgement.comparisons.items()
        if each.ratio > 1 or (tight and each.grade == "standard")
    ]
    is_stray = any(each.stray.any() for _, each in missed)
    doubt = judgement.doubt or _doubt(gradients, bool(missed or judgement.diffuse), is_stray)
    if doubt:
        return Verdict("inconclusive", doubt)
    if judgement.diffuse:
        text = "its slope along a random direction is off, though no one element stands out"
        return Verdict("fail", f"grad {judgement.diffuse}: {text}", judgement.ratio)
    if missed:
        return worst(failure(input_label(oracle, key, "grad "), c, tight) for key, c in missed)
    note = f"{gradients.masked:.0%} of the outputs lie at kinks" if gradients.masked else ""
    return Verdict("pass", note, judgement.ratio, judgement.grade)


def _doubt(gradients: Gradients, missed: bool, is_stray: bool) -> str:
    oracle = gradients.oracle
    if missed and oracle.overflows:
        return f"the outputs come too close to the largest {oracle.dtype}"
    if is_stray:
        is_finite = all(np.isfinite(values_of(t)).all() for t in oracle.wide.values())
        is_defined = is_finite and not gradients.leaves_domain
        return "" if is_defined else "the gradient is not finite, where the op is not either"
    if missed and gradients.has_hidden_kinks:
        return "some outputs lie on ties, where there is no one gradient"
    if gradients.masked > 0.5 and not missed:
        return f"{gradients.masked:.0%} of the outputs lie at kinks, where there is no gradient"
    is_derived = oracle.case.rule(oracle.dtype).grad is None
    asked = [key for key in oracle.floats if name_in(key) in oracle.case.grad_outputs]
    if is_derived and any(map(oracle.ill_conditioned, asked)):
        return f"rounding to {oracle.dtype} can swamp the outputs"
    return ""
