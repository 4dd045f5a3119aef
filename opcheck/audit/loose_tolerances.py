"""Finds the written tolerances that allow far more than the derived ones would."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from opcheck.audit.mutant_tester import MutantTester, without_written_tolerances
from opcheck.audit.scores import LooseTolerance
from opcheck.oracle import allowance
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference
from opcheck.spec.tolerance import Rule, Written
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array

FAR = 100
_ELEMENTS = 16  # of a gradient
_CASES = 8  # that are measured, of those that share a tolerance
Key = tuple[str, Literal["output", "grad"], str]  # dtype, check, and what is written


def loose_tolerances(testers: Sequence[MutantTester]) -> Iterator[LooseTolerance]:
    sharing: dict[Key, list[MutantTester]] = defaultdict(list)
    for tester in (each for each in testers if each.has_floats):
        rule = tester.case.rule(tester.dtype)
        if text := _on_outputs(rule):
            sharing[tester.dtype, "output", text].append(tester)
        if (text := _on_gradients(rule, tester.dtype)) and tester.case.grad:
            sharing[tester.dtype, "grad", text].append(tester)
    for (dtype, check, text), same in sharing.items():
        measure = _of_outputs if check == "output" else _of_gradients
        with np.errstate(all="ignore"):
            ratios = np.concatenate([measure(each) for each in same[:: 1 + len(same) // _CASES]])
        ratios = np.sort(ratios[~np.isnan(ratios)])
        if ratios.size and (factor := ratios[ratios.size // 2]) >= FAR:
            yield LooseTolerance(
                dtype=dtype,
                check=check,
                written=text,
                factor=float(f"{factor:.2g}") if math.isfinite(factor) else None,
                cases=sorted(each.case.name for each in same),
            )


def _on_outputs(rule: Rule) -> str:
    """What is written that may widen their allowance; empty if nothing."""
    if rule.output:
        return _text(rule.output, "")
    sizes = {} if rule.exact else {"floor": rule.floor, "growth": rule.growth}
    words = [f"{key} {size:g}" for key, size in sizes.items() if size > 1]
    return ", ".join(words + [f"floor {rule.later_floor}"] * bool(sizes and rule.later_floor))


def _on_gradients(rule: Rule, dtype: str) -> str:
    if rule.grad:
        return _text(rule.grad, "grad_")
    return f"grad_floor {rule.grad_floor}" if rule.grad_floor and dtype != "float64" else ""


def _text(written: Written, prefix: str) -> str:
    bounds = {"atol": written.atol, "rtol": written.rtol, "ulp": written.ulp}
    return ", ".join(f"{prefix}{key} {value:g}" for key, value in bounds.items() if value)


def _of_outputs(tester: MutantTester) -> Array:
    """Written over derived, element by element."""
    oracle, case = tester.oracle, without_written_tolerances(tester.case)
    strict = Oracle(Reference(case, oracle.reference.timeout), oracle.dtype, oracle.seed)
    ratios = (oracle.expected[k].standard / strict.expected[k].standard for k in oracle.floats)
    return np.concatenate([np.ravel(each) for each in ratios])


def _of_gradients(tester: MutantTester) -> Array:
    oracle, gradients = tester.oracle, tester.gradients
    rule, sample = tester.case.rule(tester.dtype), gradients.sample
    want, noise = gradients.careful(sample[:: 1 + sample.size // _ELEMENTS])
    want = allowance.finite(want)
    scale = allowance.magnitude(np.abs(want), min(rule.floor, 1.0))
    growth = max(oracle.growth.gradients.values(), default=1.0)
    derived = allowance.derived(want, oracle.dtype, oracle.arithmetic, scale, growth, noise)
    if rule.grad:
        return allowance.written(want, oracle.dtype, rule.grad).standard / derived.standard
    slack = allowance.ROUNDINGS * FLOATS["float32"].roundoff * oracle.grad_floor
    return 1 + slack / derived.standard
