"""Compares a backend's outputs with the oracle's: dtype, then shape, then LoD, then values."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from opcheck.cases.case import ROWS
from opcheck.cases.tensor_dtypes import told_dtypes
from opcheck.checks.compare_updates import judge_change, noting_no_write, touched
from opcheck.checks.mismatch import Misses, TensorLabel, describe, joined, marked, misses_of
from opcheck.checks.verdict import Verdict, worst
from opcheck.oracle.allowance import Comparison
from opcheck.oracle.bias import Bias, find_bias
from opcheck.oracle.narrow_outputs import NarrowOutput
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference
from opcheck.oracle.small_elements import small_elements
from opcheck.oracle.split import take
from opcheck.oracle.updates import Update
from opcheck.tensors.dtypes import cast, is_float, name_of, same_bits, widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, Tensor, map_values, offsets_of, values_of


def _label(name: str, tensor: Tensor, axis: int | None) -> TensorLabel:
    offsets = offsets_of(tensor)
    return TensorLabel(name, offsets[-1] if offsets else None, None if axis == ROWS else axis)


def output_label(oracle: Oracle, key: str) -> TensorLabel:
    batch = oracle.case.batch
    return _label(key, oracle.output_shapes[key], batch.outputs.get(key) if batch else None)


def input_label(oracle: Oracle, key: str, prefix: str = "") -> TensorLabel:
    batch = oracle.case.batch
    return _label(prefix + key, oracle.inputs[key], batch.inputs.get(key) if batch else None)


def misshapen(name: str, got: Array, dtype: str, shape: tuple[int, ...]) -> str:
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
    keys = list(oracle.output_shapes)
    malformed = {key: text for key in keys if (text := _malformed(oracle, key, outputs))}
    by_function = {key for key in keys if oracle.case.compare_of(key)}
    # A function is shown all outputs, so it cannot be asked while one is malformed.
    keys = [key for key in keys if not malformed or key not in {*malformed, *by_function}]
    values = _by_slices(oracle, {key: outputs[key] for key in keys}, tight) or worst(
        (by_spec(oracle, key, outputs) if key in by_function else None)
        or as_verdict(_by_allowance(oracle, key, values_of(outputs[key]), tight))
        for key in keys
    )
    return Verdict("fail", next(iter(malformed.values())), behind=values) if malformed else values


def as_verdict(found: Verdict | Misses) -> Verdict:
    return describe(found) if isinstance(found, Misses) else found


def merged(
    found: Iterable[tuple[str, slice | None, Verdict | Misses]],
    tensors: Mapping[str, Tensor],
    axes: Mapping[str, int],
) -> Verdict:
    """One verdict from those on some rows of the tensors, each of which comes after its key."""
    verdicts: list[Verdict] = []
    misses: dict[str, list[tuple[slice, Misses]]] = {}
    for key, rows, each in found:
        if isinstance(each, Misses) and rows and key in axes:
            misses.setdefault(key, []).append((rows, each))
        else:
            verdicts.append(as_verdict(each))
    located = [joined(parts, values_of(tensors[k]).shape, axes[k]) for k, parts in misses.items()]
    return worst([*map(describe, located)] or verdicts)


def _by_slices(oracle: Oracle, outputs: Mapping[str, Tensor], tight: bool) -> Verdict | None:
    """None if the case must be judged whole."""
    if (split := oracle.split) is None:
        return None
    found = (
        (key, part.rows, _by_allowance(part, key, got, tight))
        for part in oracle.slices()
        for key, got in take(outputs, split.outputs, part.rows or slice(0)).items()
    )
    if (verdict := merged(found, outputs, split.outputs)).failed and not oracle.is_split_sound:
        oracle.split = None
        return None
    return verdict


def _malformed(oracle: Oracle, key: str, outputs: Mapping[str, Tensor]) -> str:
    got, want = outputs[key], oracle.output_shapes[key]
    text = misshapen(key, values_of(got), oracle.dtype_of(key), values_of(want).shape)
    return text or wrong_lod(key, got, want)


def biased(label: TensorLabel, bias: Bias) -> Verdict:
    text = "each element is within its allowance, but the errors all lean one way"
    return Verdict("fail", f"{label.name}: {bias.text}\n{text}", bias.ratio)


def _by_allowance(oracle: Oracle, key: str, got: Array, tight: bool) -> Verdict | Misses:
    if (target := oracle.case.updated(key)) is None:
        return _by_value(oracle, key, got, tight)
    update, label = Update(oracle, key, target), output_label(oracle, key)
    rule = oracle.case.rule(oracle.dtype)
    is_derived = key in oracle.floats and not rule.exact and not rule.output
    found: Verdict | Misses | None = touched(update, label, got)
    if found is None:
        found = _by_value(oracle, key, got, tight)
        if is_derived and (isinstance(found, Misses) or found.failed):
            found = _by_value(oracle, key, update.without_rounding_of_old(got), tight)
    if isinstance(found, Misses):
        return noting_no_write(update, got, found)
    if found.status != "pass" or not is_derived:
        return found
    return judge_change(update, label, got, tight)


def _by_rounding(oracle: Oracle, key: str, got: Array) -> Verdict | Misses:
    output = NarrowOutput(oracle, key)
    if (comparison := output.expected(got).compare(got)).ratio <= 1:
        return Verdict("pass", ratio=0.0, grade="tight")
    misses = misses_of(output_label(oracle, key), comparison)
    if (unrounded := output.unrounded[misses.index]) == comparison.expected.values[misses.index]:
        return misses
    return replace(misses, remark=f"before rounding to {output.dtype}, it is {unrounded:.7g}")


def _by_value(oracle: Oracle, key: str, got: Array, tight: bool) -> Verdict | Misses:
    rule = oracle.case.rule(oracle.dtype)
    if oracle.is_narrow(key):
        return _by_rounding(oracle, key, got)
    if key in oracle.floats and not rule.exact and not rule.output:
        found = _by_derived(oracle, key, got, tight)
        is_open = isinstance(found, Verdict) and not found.failed
        return (_among_small(oracle, key, got) if is_open else None) or found
    if (
        rule.exact
        and key in oracle.floats
        and same_bits(got, cast(oracle.floats[key], name_of(got.dtype)))
    ):
        return Verdict("pass", ratio=0.0, grade="tight")
    label = output_label(oracle, key)
    if (comparison := oracle.expected[key].compare(got)).ratio > 1:
        return misses_of(label, comparison)
    if key in oracle.floats and rule.exact and _has_negative_zero(oracle):
        flipped = (comparison.got == 0) & (
            np.signbit(comparison.got) != np.signbit(oracle.floats[key])
        )
        if flipped.any():
            return marked(label, np.asarray(flipped), "a zero has the wrong sign")
    return Verdict("pass", ratio=comparison.ratio, grade=comparison.grade)


def _by_derived(oracle: Oracle, key: str, got: Array, tight: bool) -> Verdict | Misses:
    if oracle.looks_first and (ratio := oracle.first_look(key, got)) is not None:
        return Verdict("pass", ratio=ratio, grade="tight")
    if oracle.is_large and (comparison := oracle.narrowest(key).compare(got)).grade == "tight":
        return _passed(key, comparison)
    label, comparison = output_label(oracle, key), oracle.expected[key].compare(got)
    dtype, working = oracle.dtype_of(key), oracle.arithmetic_of(key).working
    is_swamped, roundoff = oracle.ill_conditioned(key), working.roundoff
    bias = find_bias(comparison, oracle.sensitivity[key] + oracle.floor, roundoff)
    if not is_swamped and (bias or comparison.needs_second_look(tight)):
        comparison = oracle.widest(key).compare(got)
        moved = np.hypot(oracle.sensitivity[key], oracle.rounding[key])
        bias = find_bias(comparison, np.asarray(moved + oracle.floor), roundoff)
    missed = comparison.ratio > 1 or (tight and comparison.grade == "standard")
    if (missed or bias) and oracle.overflows_in(working):
        return Verdict("inconclusive", f"{key} comes too close to the largest {dtype}")
    if is_swamped or (not missed and _zeros_would_pass(comparison)):
        if comparison.stray.any():
            return misses_of(label, comparison, only=comparison.stray)
        return Verdict("inconclusive", f"rounding to {dtype} can swamp {key}")
    if bias and comparison.ratio <= 1:
        return biased(label, bias)
    if missed:
        return misses_of(label, comparison, tight)
    return _passed(key, comparison)


def _among_small(oracle: Oracle, key: str, got: Array) -> Misses | None:
    """The misses that huge results of an elementwise op would hide."""
    if (small := small_elements(oracle, key)) is None:
        return None
    got = small.among_right_ones(got)
    if oracle.first_look(key, got, small.want) is not None or (other := small.oracle()) is None:
        return None
    return found if isinstance(found := _by_derived(other, key, got, False), Misses) else None


def _passed(key: str, comparison: Comparison) -> Verdict:
    """Flushing subnormals to zero is allowed, but then a tensor of nothing else shows nothing."""
    expected = comparison.expected
    if not comparison.got.any() and (np.abs(expected.values) > expected.standard).any():
        text = f"{key} is all zeros, and every right value is subnormal in {expected.dtype}"
        return Verdict("inconclusive", text)
    return Verdict("pass", ratio=comparison.ratio, grade=comparison.grade)


def _zeros_would_pass(comparison: Comparison) -> bool:
    want = np.abs(comparison.expected.values)
    return comparison.grade == "standard" and bool((want <= comparison.allowed()).all())


def _has_negative_zero(oracle: Oracle) -> bool:
    """Only then is the sign of a zero data to be moved, rather than a trace of how it was made."""
    arrays = [values for t in oracle.wide.values() if is_float(values := values_of(t))]
    written = any(info.written is not None for info in oracle.case.input_infos.values())
    return written and any((np.signbit(values) & (values == 0)).any() for values in arrays)


def by_spec(oracle: Oracle, key: str, outputs: Mapping[str, Tensor]) -> Verdict | None:
    """Asks the function that the spec names under `compare`. None if it leaves the verdict open."""
    spec = oracle.case.spec
    code = spec.code(spec.outputs[name_in(key)].compare or "")
    wide = {name: map_values(widen, tensor) for name, tensor in outputs.items()}
    offered = {"dtype": oracle.dtype_of(key)} | nest(oracle.wide) | oracle.case.constants
    offered |= {"got": wide[key], "want": oracle.outputs[key]}
    with oracle.reference.guarded():
        function = code.load()
        offered |= told_dtypes(oracle.case, oracle.dtype, function)
        try:
            outcome = function(**Parameters.of(function).pick(offered, outputs=nest(wide)))
        except AssertionError as error:
            outcome = str(error) or False
        except Exception as error:
            # If it raises on the reference's own outputs too, it is the spec that is broken.
            right = offered | {"got": oracle.outputs[key]}
            function(**Parameters.of(function).pick(right, outputs=nest(oracle.outputs)))
            outcome = f"{code} raised {type(error).__name__} on it: {error}"
    if outcome is NotImplemented:
        return None
    if isinstance(outcome, str):
        return Verdict("fail", f"{key}: {outcome}") if outcome else Verdict("pass")
    if outcome is not None and np.asarray(outcome).dtype != bool:
        raise BrokenReference(f"{code} must return a bool, an array of them, a text or None")
    if outcome is None or np.all(outcome):
        return Verdict("pass")
    if np.shape(outcome) == values_of(wide[key]).shape:
        return marked(output_label(oracle, key), ~np.asarray(outcome), f"{code} rejects it")
    return Verdict("fail", f"{key}: {code} rejects it")
