"""The audit of one op. It runs in a lane, and every fault in a fork of that."""

import mmap
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import islice
from pathlib import Path
from statistics import median

from opcheck.explore.faults import NO_FAULT, Fault, outside_faults
from opcheck.explore.forks import map_apart
from opcheck.explore.looseness import loose_tolerances
from opcheck.explore.mutants import inside_faults
from opcheck.explore.scores import OpScore, Survivor
from opcheck.explore.search import Example, Search, elements_of
from opcheck.explore.sources import Sources
from opcheck.explore.specimen import CaseText, Specimen, outline
from opcheck.explore.witness import Heard, Witness, without_written_tolerances
from opcheck.oracle.reference import BrokenReference
from opcheck.runner.workers import Workers
from opcheck.suite.case import Case
from opcheck.suite.ranges import Ranges
from opcheck.suite.spec import Spec

_ELEMENTS = 20_000  # of an example, unless the op's cases are larger
_TINY = 24  # elements: most faults slip through such a case, so it is not the first to be tried
_BYTES, _BYTES_PER_ELEMENT = 2**29, 400  # of memory for a fault


@dataclass(frozen=True)
class Hearing:
    spec: Spec
    cases: list[Case]
    dtypes: list[str]
    seed: int
    timeout: float
    examples: int
    deep: bool
    folder: Path | None


@dataclass
class Findings:
    score: OpScore
    texts: list[CaseText] = field(default_factory=list)


class Fate(IntEnum):
    VOID = 0
    KILLED = 1
    SURVIVED = 2  # and an example tells it from the reference
    UNTOLD = 3  # nothing does


def hear(workers: Workers, job: Hearing) -> Findings:
    return _Court(job).sit()


def _upset(fault: Fault, witnesses: list[Witness], memory: int) -> list[bool]:
    """For each, whether the fault fails there, raises or dies."""
    heard = map_apart(lambda witness: witness.hear(fault), witnesses, memory)
    return [each not in (Heard.PASSED, Heard.NOTHING) for each in heard]


class _Court:
    def __init__(self, job: Hearing) -> None:
        self.job = job
        self.score = OpScore(op=job.spec.op, cases=len(job.cases))
        self.findings = Findings(self.score)
        sizes = [elements_of(case) for case in job.cases] or [0]
        # A case file's `scan:` has no say here, or narrowing it would excuse survivors.
        self.ranges = Ranges(elements=max(_ELEMENTS, int(2 * median(sizes))))
        self.search = Search(job.spec, self.ranges, job.dtypes, job.seed, job.deep)
        self.memory = _BYTES + _BYTES_PER_ELEMENT * max(*sizes, self.ranges.elements)
        self.sources = Sources(job.spec.code(job.spec.reference))
        self.witnesses = list(self._witnesses())
        self.examples = dict(self._examples())
        with self.sources.tracing():
            for each in {w.case: w for w in (*self.witnesses, *self.examples)}.values():
                each.oracle.reference(each.oracle.wide)
                each.unburden()
        self.score.examples = len(self.examples)
        self._strangers = list(self.examples)
        self._indices = {witness: index for index, witness in enumerate(self.examples)}
        # What to make of the current fault, should it kill the process: a Fate, and an example.
        self._if_fatal = memoryview(mmap.mmap(-1, 8)).cast("i")

    def _witnesses(self) -> Iterator[Witness]:
        """Those that the unchanged reference passes: any other would kill every fault."""
        cases = sorted(self.job.cases, key=lambda c: ((n := elements_of(c)) < _TINY, n))
        objections = {}
        for dtype, case in ((d, c) for d in self.job.dtypes for c in cases if d in c.dtypes):
            try:
                witness = self._witness(case, dtype)
            except BrokenReference as error:
                objections[f"{case.id} in {dtype}"] = str(error)
            else:
                witness.unburden()
                yield witness
        for name, objection in islice(objections.items(), 3):
            self.score.problems.append(f"the unchanged reference fails {name}: {objection}")
        if len(objections) > 3:
            self.score.problems.append(f"and {len(objections) - 3} more of {self.score.op}")

    def _witness(self, case: Case, dtype: str) -> Witness:
        """Raises BrokenReference."""
        witness = Witness(case, dtype, self.job.seed, self.job.timeout)
        if objection := witness.objection():
            raise BrokenReference(objection)
        return witness

    def _examples(self) -> Iterator[tuple[Witness, Example]]:
        """Under derived allowances, or a loose tolerance in the spec would excuse survivors."""
        refused = []
        for example in islice(self.search, self.job.examples):
            case = without_written_tolerances(example.case)
            try:
                yield self._witness(case, case.dtypes[0]), example
            except BrokenReference as error:
                refused.append(f"on {outline(case)}: {str(error).splitlines()[0]}")
        if refused:
            self.score.notes.append(f"{len(refused)} examples were left out; {refused[0]}")

    def sit(self) -> Findings:
        self.score.loose = list(loose_tolerances(self.witnesses))
        faults = [*outside_faults(self.job.spec), *self._inside_faults()]
        everyone = list(self.examples.values())
        outcomes = map_apart(self._try, faults, self.memory)
        fates = [outcome or (self._if_fatal[0], self._if_fatal[1]) for outcome in outcomes]
        for fault, (fate, index) in zip(faults, fates, strict=True):
            self._record(fault, Fate(fate), everyone[index] if fate == Fate.SURVIVED else None)
        return self.findings

    def _inside_faults(self) -> list[Fault]:
        copy = replace(NO_FAULT, load=self.sources.load)
        some = [*self.witnesses[:1], *self._strangers[:1]]
        with suppress(Exception):  # the copy is tried below
            self.sources.load()
        if any(_upset(copy, some, self.memory)):
            self.score.notes.append("no source was changed: a second copy of it does not work")
            return []
        if not (faults := inside_faults(self.sources)):
            self.score.notes.append("its source has no operator, constant or slice to change")
        return faults

    def _try(self, fault: Fault) -> tuple[int, int]:
        """Its fate, and the index of the example that shows it. Runs in the fork."""
        self._if_fatal[0] = Fate.VOID
        killer, works, raises = self._face(fault, self.witnesses, Fate.KILLED, False)
        if killer or raises:
            return Fate.KILLED if killer else Fate.VOID, 0
        killer, works, raises = self._face(fault, self._strangers, Fate.SURVIVED, works)
        if killer:
            return Fate.SURVIVED, self._indices[killer]
        return Fate.VOID if raises else Fate.UNTOLD, 0

    def _face(
        self, fault: Fault, witnesses: list[Witness], fate: Fate, works: bool
    ) -> tuple[Witness | None, bool, bool]:
        """The one that catches it, whether it ever gave a result, and whether it ever raised.

        Raising is being caught only for a fault that gives a result elsewhere.
        """
        upset: dict[Case, Witness] = {}  # it would raise in their other dtypes too
        for witness in (each for each in witnesses if each.case not in upset):
            self._if_fatal[0] = fate if works else Fate.VOID
            self._if_fatal[1] = self._indices.get(witness, 0)
            heard = witness.hear(fault)
            witness.unburden()
            works |= heard in (Heard.PASSED, Heard.FAILED)
            upset |= {witness.case: witness} if heard is Heard.RAISED else {}
            if heard is Heard.FAILED or (works and upset):
                killer = witness if heard is Heard.FAILED else next(iter(upset.values()))
                # What caught one fault is likely to catch the next, which is on the same line.
                witnesses.insert(0, witnesses.pop(witnesses.index(killer)))
                return killer, works, bool(upset)
        return None, works, bool(upset)

    def _record(self, fault: Fault, fate: Fate, example: Example | None) -> None:
        score = self.score
        score.killed += fate is Fate.KILLED
        score.void += fate is Fate.VOID
        survivor = Survivor(
            kind=fault.kind,
            fault=fault.words,
            file=fault.file,
            line=fault.line,
            source=fault.source,
        )
        if example:
            survivor.example = f"{outline(example.case)}; {example.case.dtypes[0]}"
            if self.job.folder:
                self._close_gap(fault, example, survivor, self.job.folder)
            score.survivors.append(survivor)
        elif fate is Fate.UNTOLD and 2 * score.examples < self.job.examples:
            survivor.remark = f"only {score.examples} valid examples, too few to call it equivalent"
            score.survivors.append(survivor)
        elif fate is Fate.UNTOLD:
            score.equivalent.append(survivor)

    def _kills(self, fault: Fault, case: Case, seeds: Sequence[int]) -> bool:
        with suppress(BrokenReference):
            witnesses = [Witness(case, case.dtypes[0], seed, self.job.timeout) for seed in seeds]
            if not any(each.objection() for each in witnesses):
                return all(_upset(fault, witnesses, self.memory))
        return False

    def _close_gap(self, fault: Fault, example: Example, survivor: Survivor, folder: Path) -> None:
        """Finds a small case that kills the fault, unless one for an earlier survivor does."""
        texts, seed = self.findings.texts, self.job.seed
        seeds = list({0, seed})

        def kills(case: Case) -> bool:
            return self._kills(fault, case, [seed])

        def candidates() -> Iterator[CaseText]:
            yield from list(texts)
            if origin := next(
                (e for e in (example, *self.examples.values()) if kills(e.case)), None
            ):
                specimen = Specimen(self.search.shrink(origin, kills), self.ranges, seed)
                specimen.simplify(kills, keeps_variety=True)
                comment = f"Found by opcheck audit: no other case noticed when {fault.words}."
                yield from specimen.texts(comment, "audit", folder)

        if text := next((t for t in candidates() if self._kills(fault, t.case, seeds)), None):
            texts += [] if text in texts else [text]
            survivor.saved, survivor.example = str(folder / text.name), outline(text.case)
        else:
            survivor.remark = "no example kills it under the tolerance in the spec; tighten that"
