"""An endless, repeatable stream of valid examples of one op, any of which can be shrunk."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any
from unittest import mock

from hypothesis import Phase, Verbosity, find, reject, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture import providers

from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.raw_case import RawCase
from opcheck.cases.scan_ranges import Ranges
from opcheck.errors import InvalidEntry
from opcheck.formats.model import validate
from opcheck.scan.random_case import Entry, RandomCase
from opcheck.spec.spec import Spec

SHRINK_SECONDS = 120.0
# Examples from one run of Hypothesis. From the tenth on, most would be near copies of one another.
_SERIES = 9
_PARTICULARS = re.compile(r"(?<=`) \([^`]*$|; change the case.*")


@dataclass(frozen=True)
class Example:
    entry: Entry
    case: Case
    series: int

    @property
    def key(self) -> str:
        return repr(self.entry)


class Search:
    def __init__(
        self, spec: Spec, ranges: Ranges, dtypes: Sequence[str], seed: int, deep: bool = False
    ) -> None:
        self.spec, self.ranges, self.seed = spec, ranges, seed
        self._random_case = RandomCase(spec, ranges, dtypes, deep)
        self._refused: Counter[str] = Counter()  # by reason

    @property
    def invalid(self) -> int:
        return self._refused.total()

    @property
    def usual_rejection(self) -> str:
        return max(self._refused, key=self._refused.__getitem__, default="")

    def __iter__(self) -> Iterator[Example]:
        """Ends when Hypothesis gives up on finding a valid one."""
        for series in count():
            drawn = self._series(series)
            # Every series starts with the plainest example.
            yield from drawn[1:] if series else drawn
            if len(drawn) <= 1:
                return

    def _series(self, series: int) -> list[Example]:
        drawn: dict[str, Example] = {}

        def collect(example: Example) -> bool:
            drawn.setdefault(example.key, example)
            return False

        self._find(series, collect, self._refused)
        return list(drawn.values())

    def shrink(self, origin: Example, fails: Callable[[Case], bool]) -> Example:
        """Draws the origin's series again, and has Hypothesis shrink from there."""
        known: dict[str, bool] = {}
        deadline, first = time.monotonic() + SHRINK_SECONDS, origin.key

        def condition(example: Example) -> bool:
            if (key := example.key) == first:
                known[key] = True
            elif known and key not in known:
                known[key] = time.monotonic() < deadline and fails(example.case)
            return known.get(key, False)

        return self._find(origin.series, condition, Counter()) or origin

    def _find(
        self, series: int, condition: Callable[[Example], bool], refused: Counter[str]
    ) -> Example | None:
        @st.composite
        def examples(draw: st.DrawFn) -> Example:
            try:
                entry = self._random_case.entry(draw, series)
                return Example(entry, self._bind(entry), series)
            except InvalidEntry as error:
                refused[_PARTICULARS.sub("", str(error))] += 1
                reject()

        options: dict[str, Any] = {"database": None, "deadline": None, "derandomize": False}
        options |= {"phases": [Phase.generate, Phase.shrink], "verbosity": Verbosity.quiet}
        random = Random(f"{self.seed} {self.spec.op} {series}")
        with _without_local_constants(), suppress(NoSuchExample, Unsatisfiable):
            return find(
                examples(),
                condition,
                settings=settings(max_examples=_SERIES, **options),
                random=random,
            )
        return None

    def _bind(self, entry: Entry) -> Case:
        case = bind(self.spec, validate(RawCase, entry), exploring=True)
        if case.elements > self.ranges.elements:
            limit = f"{self.ranges.elements:,} elements, which `elements` under `scan:` raises"
            raise InvalidEntry(((), f"it is over the limit of {limit}"))
        return replace(case, in_series=True)


def _without_local_constants() -> Any:
    """Hypothesis likes to draw the literals of whatever source is imported, and has no switch.

    The same seed would give other examples in another process, and a .hypothesis folder.
    """
    return mock.patch.object(
        providers.HypothesisProvider, "_maybe_draw_constant", _none, create=True
    )


def _none(*arguments: object, **options: object) -> None:
    return None
