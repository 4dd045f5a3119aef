"""Runs both halves of the detection benchmark, and sums them up by dtype."""

import multiprocessing
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product

from benchmarks.detection.alarms import OPCHECK, Alarms, listen
from benchmarks.detection.faults import GRADED, PEERS, RULES, STANDARD, Planted, run_faults
from benchmarks.figures import Figure, table
from benchmarks.kernels.registry import DTYPES, HALF, WIDE


def _of(part: int, whole: int) -> str:
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.1%})"


@dataclass
class Survey:
    planted: list[Planted]
    alarms: list[Alarms]
    seeds: int
    share: int
    seconds: float

    def caught(self, rule: str, *dtypes: str) -> tuple[int, int]:
        planted = [each for each in self.planted if each.dtype in dtypes]
        return sum(rule in each.caught for each in planted), len(planted)

    def rejected(self, rule: str, *dtypes: str) -> tuple[int, int]:
        alarms = [each for each in self.alarms if each.dtype in dtypes]
        return sum(a.rejected[rule] for a in alarms), sum(a.runs[rule] for a in alarms)

    def inconclusive(self, *dtypes: str) -> tuple[int, int]:
        counts = [each.statuses for each in self.alarms if each.dtype in dtypes]
        return sum(each["inconclusive"] for each in counts), sum(each.total() for each in counts)

    def figures(self) -> list[Figure]:
        wide, half = self.caught(STANDARD, *WIDE), self.caught(GRADED, *HALF)
        alarms, doubts = self.rejected(OPCHECK, *DTYPES), self.inconclusive(*DTYPES)
        return [
            Figure("float64 and float32 faults caught", _of(*wide)),
            Figure("Half-type faults caught with no flag", _of(*self.caught(STANDARD, *HALF))),
            Figure("Half-type faults caught at the correct kernel's grade", _of(*half)),
            Figure("False alarms", f"{alarms[0]} in {alarms[1]:,} runs over {self.seeds} seeds"),
            Figure("Inconclusive results", _of(*doubts)),
        ]

    def tables(self) -> str:
        def by_dtype(name: str, count: Callable[[str], tuple[int, int]]) -> list[str]:
            return [name, *("{:,} of {:,}".format(*count(dtype)) for dtype in DTYPES)]

        faults = {(each.op, each.fault) for each in self.planted}
        caught = [by_dtype(rule, partial(self.caught, rule)) for rule in RULES]
        rejected = [by_dtype(rule, partial(self.rejected, rule)) for rule in (OPCHECK, *PEERS)]
        rejected.append(by_dtype("opcheck's inconclusive results", self.inconclusive))
        return "\n\n".join(
            [
                f"{len(faults)} faults in {len({op for op, _ in faults})} ops. False alarms: "
                f"{self.seeds} seeds, each on one case in {self.share}.\n"
                f"The run took {self.seconds / 60:.1f} CPU-minutes.",
                table(["Faulty kernels caught", *DTYPES], caught),
                table(["Runs of correct kernels rejected", *DTYPES], rejected),
                table(
                    ["Passed the standard grade", "Caught by a drop in grade", "Missed"],
                    self._misses(),
                ),
            ]
        )

    def _misses(self) -> Iterator[list[str]]:
        places = defaultdict(lambda: (defaultdict(list), defaultdict(list)))
        for each in (each for each in self.planted if STANDARD not in each.caught):
            column = places[f"`{each.op}` {each.fault.name}"][GRADED not in each.caught]
            column[each.style.name].append(each.dtype)
        for name, columns in sorted(places.items()):
            cells = ([f"{style}: {', '.join(d)}" for style, d in each.items()] for each in columns)
            yield [name, *map("; ".join, cells)]


def _both(seeds: int, share: int, task: tuple[str, str]) -> tuple[list[Planted], Alarms, float]:
    started = time.process_time()
    planted, alarms = run_faults(*task), listen(*task, range(seeds), share)
    seconds = time.process_time() - started
    caught = _of(sum(GRADED in each.caught for each in planted), len(planted))
    lines = [f"{' '.join(task)}: caught {caught} in {seconds:.0f} s"]
    lines += [f"  missed: {each}" for each in planted if GRADED not in each.caught]
    print(*lines, *(f"  FALSE ALARM: {note}" for note in alarms.notes), sep="\n", flush=True)
    return planted, alarms, seconds


def survey(ops: Sequence[str], seeds: int, share: int, jobs: int) -> Survey:
    work, tasks = partial(_both, seeds, share), product(ops, DTYPES)
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        planted, alarms, seconds = zip(*(pool.map if jobs > 1 else map)(work, tasks), strict=True)
    return Survey(
        [each for part in planted for each in part], [*alarms], seeds, share, sum(seconds)
    )
