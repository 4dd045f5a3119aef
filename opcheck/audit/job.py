"""The audit of one op. It runs in a job process, and every mutant in a fork of that."""

import mmap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import islice
from pathlib import Path
from statistics import median

from opcheck.audit.forks import map_in_fork
from opcheck.audit.loose_tolerances import loose_tolerances
from opcheck.audit.mutant_tester import MutantOutcome, MutantTester, without_written_tolerances
from opcheck.audit.mutants import UNCHANGED, Mutant, call_mutants
from opcheck.audit.path_mutants import case_text, path_mutants
from opcheck.audit.scores import OpScore, Survivor
from opcheck.audit.source_mutants import source_mutants
from opcheck.audit.sources import Sources
from opcheck.cases.case import Case
from opcheck.cases.scan_ranges import Ranges
from opcheck.oracle.affordable import too_costly
from opcheck.oracle.reference import BrokenReference
from opcheck.runner.process.workers import Workers
from opcheck.scan.minimize import CaseText, Minimizer, outline
from opcheck.scan.search import Example, Search
from opcheck.spec.spec import Spec

_ELEMENTS = 20_000  # of an example, unless the op's cases are larger
_TINY = 24  # elements: most mutants slip through such a case, so it is not the first to be tried
_BYTES, _BYTES_PER_ELEMENT = 2**29, 400  # of memory for a mutant


@dataclass(frozen=True)
class MutationJob:
    spec: Spec
    cases: list[Case]
    dtypes: list[str]
    seed: int
    timeout: float
    examples: int
    deep: bool
    folder: Path | None


@dataclass
class MutationResult:
    score: OpScore
    texts: list[CaseText] = field(default_factory=list)


class MutantStatus(IntEnum):
    VOID = 0
    KILLED = 1
    SURVIVED = 2  # and an example tells it from the reference
    EQUIVALENT = 3  # nothing does


def run_mutation_job(workers: Workers, job: MutationJob) -> MutationResult:
    return MutationRunner(job).run()


def _detected(mutant: Mutant, testers: list[MutantTester], memory: int) -> list[bool]:
    """For each, whether the mutant fails there, raises or dies."""
    outcome = map_in_fork(lambda tester: tester.test(mutant), testers, memory)
    return [each not in (MutantOutcome.PASSED, MutantOutcome.NOTHING) for each in outcome]


def _is_for_a_path(case: Case) -> bool:
    """Such a case is too slow to meet every mutant, and holds little that a small one lacks."""
    return case.max_dtypes is not None and case.elements > _ELEMENTS


class MutationRunner:
    def __init__(self, job: MutationJob) -> None:
        self.job = job
        self.score = OpScore(op=job.spec.op, cases=len(job.cases))
        self.result = MutationResult(self.score)
        sizes = [case.elements for case in job.cases] or [0]
        # A case file's `scan:` has no say here, or narrowing it would excuse survivors.
        self.ranges = Ranges(elements=max(_ELEMENTS, int(2 * median(sizes))))
        self.search = Search(job.spec, self.ranges, job.dtypes, job.seed, job.deep)
        self.memory = _BYTES + _BYTES_PER_ELEMENT * max(*sizes, self.ranges.elements)
        self.sources = Sources(job.spec.code(job.spec.reference))
        self.testers = list(self._testers())
        self.examples = dict(self._examples())
        with self.sources.tracing():
            for each in {w.case: w for w in (*self.testers, *self.examples)}.values():
                each.oracle.reference(each.oracle.wide)
                each.release_tensors()
        self.score.examples = len(self.examples)
        self._noticed: dict[str, bool] = {}  # by case id
        self._example_testers = list(self.examples)
        self._indices = {tester: index for index, tester in enumerate(self.examples)}
        # The current mutant's status and example, should it kill the process.
        self._status_on_crash = memoryview(mmap.mmap(-1, 8)).cast("i")

    def _testers(self) -> Iterator[MutantTester]:
        """Those that the unchanged reference passes: any other would kill every mutant."""
        cases = [case for case in self.job.cases if not _is_for_a_path(case)]
        cases.sort(key=lambda c: ((n := c.elements) < _TINY, n))
        problems, dtypes = {}, self.job.dtypes
        for dtype, case in ((d, c) for d in dtypes for c in cases if d in c.dtypes_among(dtypes)):
            try:
                tester = self._tester(case, dtype)
            except BrokenReference as error:
                problems[f"{case.id} in {dtype}"] = str(error)
            else:
                tester.release_tensors()
                yield tester
        for name, problem in islice(problems.items(), 3):
            self.score.problems.append(f"the unchanged reference fails {name}: {problem}")
        if len(problems) > 3:
            self.score.problems.append(f"and {len(problems) - 3} more of {self.score.op}")

    def _tester(self, case: Case, dtype: str) -> MutantTester:
        """Raises BrokenReference."""
        tester = MutantTester(case, dtype, self.job.seed, self.job.timeout)
        if problem := tester.problem():
            raise BrokenReference(problem)
        return tester

    def _examples(self) -> Iterator[tuple[MutantTester, Example]]:
        """Under derived allowances, or a loose tolerance in the spec would excuse survivors."""
        refused = []
        for example in islice(self.search, self.job.examples):
            case = without_written_tolerances(example.case)
            try:
                yield self._tester(case, case.dtypes[0]), example
            except BrokenReference as error:
                refused.append(f"on {outline(case)}: {str(error).splitlines()[0]}")
        if refused:
            self.score.notes.append(f"{len(refused)} examples were left out; {refused[0]}")

    def run(self) -> MutationResult:
        self.score.loose = list(loose_tolerances(self.testers))
        mutants = [*call_mutants(self.job.spec), *self._source_mutants()]
        examples = list(self.examples.values())
        outcomes = map_in_fork(self._try, mutants, self.memory)
        statuses = [
            outcome or (self._status_on_crash[0], self._status_on_crash[1]) for outcome in outcomes
        ]
        for mutant, (status, index) in zip(mutants, statuses, strict=True):
            self._record(
                mutant,
                MutantStatus(status),
                examples[index] if status == MutantStatus.SURVIVED else None,
            )
        for mutant, takes, generated in path_mutants(self.job.spec):
            self._try_path(mutant, takes, generated)
        return self.result

    def _try_path(self, mutant: Mutant, takes: Callable[[Case], bool], generated: Case) -> None:
        """Random examples are small and seldom take a path, so a generated case stands in."""
        cases = sorted(filter(takes, self.job.cases), key=lambda case: case.elements)
        if any(self._notices(case, mutant) for case in cases):
            self._record(mutant, MutantStatus.KILLED, None)
        elif self._notices(generated, mutant):
            survivor = Survivor(kind=mutant.kind, fault=mutant.words, example=outline(generated))
            survivor.remark = f"`edges: true` adds {generated.id}, which kills it"
            if self.job.folder and (text := case_text(generated)).fits(self.job.folder):
                survivor.saved = str(self.job.folder / text.name)
                self.result.texts += (
                    [] if text.name in [t.name for t in self.result.texts] else [text]
                )
            self.score.survivors.append(survivor)
        else:
            self._record(mutant, MutantStatus.EQUIVALENT, None)

    def _notices(self, case: Case, mutant: Mutant) -> bool:
        """Mutants on a path all do the same harm, so each case is tried only once."""
        if case.id not in self._noticed:
            self._noticed[case.id] = False
            is_affordable = not too_costly(case, self.job.timeout)
            for dtype in case.dtypes_among(self.job.dtypes)[:is_affordable]:
                with suppress(BrokenReference):
                    tester = MutantTester(case, dtype, self.job.seed, self.job.timeout)
                    self._noticed[case.id] = any(_detected(mutant, [tester], self.memory))
        return self._noticed[case.id]

    def _source_mutants(self) -> list[Mutant]:
        copy = replace(UNCHANGED, load=self.sources.load)
        some = [*self.testers[:1], *self._example_testers[:1]]
        with suppress(Exception):  # the copy is tried below
            self.sources.load()
        if any(_detected(copy, some, self.memory)):
            self.score.notes.append("no source was changed: a second copy of it does not work")
            return []
        if not (mutants := source_mutants(self.sources)):
            self.score.notes.append("its source has no operator, constant or slice to change")
        return mutants

    def _try(self, mutant: Mutant) -> tuple[int, int]:
        """Its status, and the index of the example that shows it. Runs in the fork."""
        self._status_on_crash[0] = MutantStatus.VOID
        killer, works, raises = self._run_on(mutant, self.testers, MutantStatus.KILLED, False)
        if killer or raises:
            return MutantStatus.KILLED if killer else MutantStatus.VOID, 0
        killer, works, raises = self._run_on(
            mutant, self._example_testers, MutantStatus.SURVIVED, works
        )
        if killer:
            return MutantStatus.SURVIVED, self._indices[killer]
        return MutantStatus.VOID if raises else MutantStatus.EQUIVALENT, 0

    def _run_on(
        self, mutant: Mutant, testers: list[MutantTester], status: MutantStatus, works: bool
    ) -> tuple[MutantTester | None, bool, bool]:
        """The one that catches it, whether it ever gave a result, and whether it ever raised.

        Raising is being caught only for a mutant that gives a result elsewhere.
        """
        raising: dict[Case, MutantTester] = {}  # it would raise in their other dtypes too
        for tester in (each for each in testers if each.case not in raising):
            self._status_on_crash[0] = status if works else MutantStatus.VOID
            self._status_on_crash[1] = self._indices.get(tester, 0)
            outcome = tester.test(mutant)
            tester.release_tensors()
            works |= outcome in (MutantOutcome.PASSED, MutantOutcome.FAILED)
            raising |= {tester.case: tester} if outcome is MutantOutcome.RAISED else {}
            if outcome is MutantOutcome.FAILED or (works and raising):
                killer = tester if outcome is MutantOutcome.FAILED else next(iter(raising.values()))
                # What caught one mutant is likely to catch the next, which is on the same line.
                testers.insert(0, testers.pop(testers.index(killer)))
                return killer, works, bool(raising)
        return None, works, bool(raising)

    def _record(self, mutant: Mutant, status: MutantStatus, example: Example | None) -> None:
        score = self.score
        score.killed += status is MutantStatus.KILLED
        score.void += status is MutantStatus.VOID
        survivor = Survivor(
            kind=mutant.kind,
            fault=mutant.words,
            file=mutant.file,
            line=mutant.line,
            source=mutant.source,
        )
        if example:
            survivor.example = f"{outline(example.case)}; {example.case.dtypes[0]}"
            if self.job.folder:
                self._close_gap(mutant, example, survivor, self.job.folder)
            score.survivors.append(survivor)
        elif status is MutantStatus.EQUIVALENT and 2 * score.examples < self.job.examples:
            survivor.remark = f"only {score.examples} valid examples, too few to call it equivalent"
            score.survivors.append(survivor)
        elif status is MutantStatus.EQUIVALENT:
            score.equivalent.append(survivor)

    def _kills(self, mutant: Mutant, case: Case, seeds: Sequence[int]) -> bool:
        with suppress(BrokenReference):
            testers = [MutantTester(case, case.dtypes[0], seed, self.job.timeout) for seed in seeds]
            if not any(each.problem() for each in testers):
                return all(_detected(mutant, testers, self.memory))
        return False

    def _close_gap(
        self, mutant: Mutant, example: Example, survivor: Survivor, folder: Path
    ) -> None:
        """Finds a small case that kills the mutant, unless one for an earlier survivor does."""
        texts, seed = self.result.texts, self.job.seed
        seeds = list({0, seed})

        def kills(case: Case) -> bool:
            return self._kills(mutant, case, [seed])

        def candidates() -> Iterator[CaseText]:
            yield from list(texts)
            if origin := next(
                (e for e in (example, *self.examples.values()) if kills(e.case)), None
            ):
                minimizer = Minimizer(self.search.shrink(origin, kills), self.ranges, seed)
                minimizer.simplify(kills, keeps_variety=True)
                comment = f"Found by opcheck audit: no other case noticed when {mutant.words}."
                yield from minimizer.texts(comment, "audit", folder)

        if text := next((t for t in candidates() if self._kills(mutant, t.case, seeds)), None):
            texts += [] if text in texts else [text]
            survivor.saved, survivor.example = str(folder / text.name), outline(text.case)
        else:
            survivor.remark = "no example kills it under the tolerance in the spec; tighten that"
