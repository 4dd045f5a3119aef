"""Runs the correct kernels over the cases, seed by seed, and counts what each rule rejects."""

from collections import Counter
from dataclasses import dataclass, field

from benchmarks.detection.arena import GRADCHECKS, Arena, cases_of
from benchmarks.kernels.machine import FUSED, STYLES, Style
from opcheck.results import FAILURES

OPCHECK = "opcheck"
LARGEST = {"gradcheck": 64, "gradcheck fast": 1000}  # elements


@dataclass
class Alarms:
    """A run is one correct kernel on one case, in one dtype, at one seed."""

    dtype: str
    runs: Counter = field(default_factory=Counter)  # by rule
    rejected: Counter = field(default_factory=Counter)
    statuses: Counter = field(default_factory=Counter)  # of the checks `output` and `grad`
    notes: list[str] = field(default_factory=list)  # on each false alarm of opcheck's

    def count(self, rule: str, is_accepted: bool) -> None:
        self.runs[rule] += 1
        self.rejected[rule] += not is_accepted


def listen(op: str, dtype: str, seeds: range, share: int, with_peers: bool = True) -> Alarms:
    """Each seed takes one case in `share`. Between them, the seeds take cases of every size."""
    alarms = Alarms(dtype)
    # Each dtype starts elsewhere, so that a run too short for every case still meets more of them.
    shift, stride = FUSED.dtypes.index(dtype), max(share // len(seeds), 1)
    for seed in seeds:
        for case in cases_of(op)[(seed * stride + shift) % share :: share]:
            if dtype not in case.dtypes:
                continue
            arena = Arena(case, dtype, seed)
            for style in (style for style in STYLES if dtype in style.dtypes):
                _by_opcheck(arena, style, alarms)
                if with_peers:
                    _by_peers(arena, style, alarms)
    return alarms


def _by_opcheck(arena: Arena, style: Style, alarms: Alarms) -> None:
    results = list(arena.run_checks(style))
    failures = [each for each in results if each.status in FAILURES]
    alarms.count(OPCHECK, not failures)
    alarms.statuses.update(each.status for each in results if each.check in ("output", "grad"))
    alarms.notes += [
        f"{each.id} {style.name} {each.dtype} seed {arena.seed} {each.check}: {each.message}"
        for each in failures
    ]


def _by_peers(arena: Arena, style: Style, alarms: Alarms) -> None:
    alarms.count("assert_close", arena.peer_accepts("assert_close", style))
    for peer in GRADCHECKS if style is FUSED and arena.has_gradient else ():
        if arena.elements <= LARGEST[peer]:
            alarms.count(peer, arena.peer_accepts(peer, style))
