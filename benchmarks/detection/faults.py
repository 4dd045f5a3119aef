"""Runs each faulty kernel over its op's cases, until every rule has caught it or given up."""

from collections import Counter
from dataclasses import dataclass, field

from benchmarks.detection.arena import GRADCHECKS, Arena, cases_of
from benchmarks.detection.peers import are_identical
from benchmarks.kernels import OPS
from benchmarks.kernels.machine import HOSTS, Style
from benchmarks.kernels.registry import Fault
from opcheck.results import CHECKS, FAILURES, Check

STANDARD, GRADED = "opcheck, standard grade", "opcheck, the correct kernel's grade"
PEERS = ("assert_close", *GRADCHECKS)
RULES = (STANDARD, GRADED, *PEERS)
# `gradcheck` gets the smallest cases on which the fault shows: so many, of at most this size.
TRIES = {"gradcheck": 2, "gradcheck fast": 4}
LARGEST = {"gradcheck": 1000, "gradcheck fast": float("inf")}


@dataclass
class Planted:
    """One fault in one style and dtype."""

    op: str
    fault: Fault
    style: Style
    dtype: str
    caught: dict[str, str] = field(default_factory=dict)  # by which rule, on which case
    closest: float = 0.0  # the most that it used of a standard allowance, while it passed
    tries: Counter = field(default_factory=Counter)

    def __str__(self) -> str:
        return f"{self.op} {self.fault.name} ({self.style.name}, {self.dtype})"


def run_faults(
    op: str, dtype: str, with_peers: bool = True, only: tuple[str, ...] = ()
) -> list[Planted]:
    """At seed 0. `only` names the faults to plant; by default, all."""
    planted = [
        Planted(op, fault, style, dtype)
        for fault in OPS[op].faults
        for style in HOSTS
        if dtype in fault.dtypes and dtype in style.dtypes and (not only or fault.name in only)
    ]
    for case in (case for case in cases_of(op) if dtype in case.dtypes):
        arena = Arena(case, dtype, seed=0)
        for each in planted:
            peers = [peer for peer in PEERS if with_peers and _is_open(arena, each, peer)]
            if (peers or STANDARD not in each.caught) and _shows(arena, each):
                _by_opcheck(arena, each)
                _by_peers(arena, each, peers)
    return planted


def _is_open(arena: Arena, planted: Planted, peer: str) -> bool:
    if peer in planted.caught:
        return False
    if peer not in GRADCHECKS:
        return arena.peer_accepts(peer, planted.style)
    return (
        planted.tries[peer] < TRIES[peer] and arena.elements <= LARGEST[peer] and arena.has_gradient
    )


def _shows(arena: Arena, planted: Planted) -> bool:
    """Where a faulty kernel gives the correct one's bits, no rule can tell the two apart."""
    style, fault = planted.style, planted.fault
    if fault.is_latent:
        return arena.elements > 16
    results = arena.plain if fault.is_backward else arena.outputs
    return not are_identical(results(style, fault.name), results(style))


def _checks(planted: Planted) -> tuple[Check, ...]:
    """Leaving a check out saves time, and can only lower opcheck's count."""
    if planted.fault.is_latent:
        return CHECKS
    is_grad_cheap = "float64" in planted.style.dtypes
    return ("output", "grad") if is_grad_cheap or planted.fault.is_backward else ("output",)


def _by_opcheck(arena: Arena, planted: Planted) -> None:
    if STANDARD in planted.caught:
        return
    for result in arena.run_checks(planted.style, planted.fault.name, _checks(planted)):
        where = f"{result.check} on {result.case}"
        if result.status in FAILURES:
            # The correct kernel takes no buffers, so it has no `bounds` result.
            correct = arena.correct_result(planted.style, result.check)
            if correct is None or correct.status not in FAILURES:
                planted.caught = {GRADED: where} | planted.caught | {STANDARD: where}
                return
        elif result.status == "pass":
            planted.closest = max(planted.closest, result.ratio or 0)
            if result.grade == "standard" and GRADED not in planted.caught:
                correct = arena.correct_result(planted.style, result.check)
                if correct and correct.grade == "tight":
                    planted.caught[GRADED] = where


def _by_peers(arena: Arena, planted: Planted, peers: list[str]) -> None:
    style, fault = planted.style, planted.fault.name
    for peer in peers:
        planted.tries[peer] += 1
        if peer == "gradcheck" and not _is_worth_a_jacobian(arena, planted):
            continue
        if arena.peer_accepts(peer, style) and not arena.peer_accepts(peer, style, fault):
            planted.caught[peer] = arena.case.name


def _is_worth_a_jacobian(arena: Arena, planted: Planted) -> bool:
    """The fast mode is the more lenient, and autograd's own backward pass fits any forward one."""
    style, fault = planted.style, planted.fault
    if not arena.peer_accepts("gradcheck fast", style):
        return False
    is_by_hand = fault.is_backward or fault.is_latent
    return is_by_hand or not arena.peer_accepts("gradcheck fast", style, fault.name)
