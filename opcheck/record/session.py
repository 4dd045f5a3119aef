"""`opcheck.record`: watches a block of code, and writes its calls as cases."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from opcheck.errors import UsageError, shown
from opcheck.record.coverage import Coverage
from opcheck.record.folder import require_usable, write_folder
from opcheck.record.interception import intercepting
from opcheck.record.recorder import Recorder

_NOTHING = (
    "opcheck: NOTHING WAS RECORDED: no torch call computed anything. "
    "Calls in other threads and processes are not seen."
)


@contextmanager
def record(folder: str | os.PathLike[str], values: bool = False) -> Iterator[Coverage]:
    """Writes one case for each distinct torch call that the block makes, and `coverage.json`.

    The cases have values like those seen. With `values`, they have the very values, weights and
    data included. `as` gets the counts of `coverage.json`.

    An exception propagates, after the calls before it are written. Raises UsageError, before the
    block runs, if the folder cannot be used.
    """
    if not isinstance(folder, str | os.PathLike) or not os.fspath(folder):
        raise UsageError(f"folder is the path of a folder, not {shown(folder)}")
    target = Path(folder).expanduser().absolute()  # the block may change the working folder
    require_usable(target)
    with TemporaryDirectory(prefix=".opcheck-", dir=target) as staging:
        recorder, coverage = Recorder(Path(staging), values), Coverage()
        try:
            with intercepting(recorder):
                yield coverage
        except BaseException as error:
            recorder.fill(coverage)
            coverage.complete = isinstance(error, SystemExit) and not error.code
            # Code that failed before its first call must not cost an earlier recording.
            if coverage.calls:
                _conclude(recorder, coverage, target, os.fspath(folder))
            else:
                print(_NOTHING, file=sys.stderr)
            raise
        recorder.fill(coverage)
        _conclude(recorder, coverage, target, os.fspath(folder))


def _conclude(recorder: Recorder, coverage: Coverage, target: Path, typed: str) -> None:
    notes = write_folder(target, recorder.entries(), coverage, recorder.staging)
    print(*coverage.lines(typed, notes), sep="\n", flush=True)
    if not coverage.calls:
        print(_NOTHING, file=sys.stderr)
