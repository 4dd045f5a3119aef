"""What a scan and an audit share: which ops they cover, and how they end."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from opcheck.errors import UsageError, unknown
from opcheck.results import Selection
from opcheck.runner.interrupts import protect_ending
from opcheck.runner.pool import Pool
from opcheck.suite import Suite, load_suite


def load_scope(selection: Selection, cases_of: Collection[str] = ()) -> tuple[Suite, list[str]]:
    """The ops that are named; else those of the given files, of the project, or all there are."""
    paths, specs = (list(map(Path, each)) for each in (selection.paths, selection.specs))
    suite = load_suite(paths, specs, wanted=lambda op, names_are_plain: op in cases_of)
    if missing := [op for op in selection.ops if op not in suite.specs]:
        raise UsageError(*(unknown("op", op, suite.specs.ops) for op in missing))
    own = {*suite.ranges} if paths and suite.ranges else {*suite.ranges, *suite.specs.own}
    return suite, selection.ops or sorted(own) or suite.specs.ops


@contextmanager
def until_interrupted(pool: Pool) -> Iterator[None]:
    """Ctrl-C only ends the block, so that what there is gets reported. Closes the pool."""
    try:
        yield
    except KeyboardInterrupt:
        pass
    finally:
        protect_ending()
        pool.close()
