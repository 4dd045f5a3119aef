"""Records a run in a baseline, and leaves alone every entry outside the run."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from opcheck.baseline.entries import Baseline, Key, KnownFailure, portable
from opcheck.baseline.reading import read_baseline
from opcheck.baseline.scope import Scope
from opcheck.baseline.severity import is_alike, severity_of
from opcheck.baseline.writing import baseline_text
from opcheck.errors import Diagnostic, UsageError
from opcheck.formats.atomic_write import replace
from opcheck.interface.sources import is_file
from opcheck.results import FAILURES, Report


def update_baseline(path: Path, report: Report) -> tuple[Baseline, str]:
    """The new baseline, and what changed in words. The results must be as they were observed."""
    # Read again, and in turn, because shards on one machine may update the same file.
    with _locked(path.resolve().parent):
        old = read_baseline(path, may_be_new=True)
        new = recorded(old, report)
        if new == old and path.exists():
            return old, f"{path} is up to date"
        replace(path, baseline_text(new))
    return new, f"{path} updated: {_changes(old, new)}"


def require_same_folder(path: Path, baseline: Baseline) -> None:
    """From another folder its files seem to be gone, and an update would drop their entries."""
    places = {
        *baseline.files.values(),
        *(s for s in baseline.sources.values() if is_file(s)),
    }
    files = [Path(place) for place in places if not Path(place).is_absolute()]
    if any(file.exists() for file in files):
        return
    for folder in (*Path.cwd().parents, path.resolve().parent):
        if any((folder / file).exists() for file in files):
            text = f"its paths start from {os.path.relpath(folder)}; update it from that folder"
            raise UsageError(Diagnostic(str(path), 0, text))


def recorded(old: Baseline, report: Report) -> Baseline:
    scope = Scope(report, old)
    absent = {backend.name for backend in report.backends if backend.unavailable}

    def stays(key: Key) -> bool:
        return key not in scope.results and (key.backend in absent or not scope.covers(key))

    def is_hidden(key: Key) -> bool:
        """Behind a crash, a known failure is not mended, and its reason is worth keeping."""
        result = scope.in_place_of(key)
        return key not in scope.results and result is not None and result.status in FAILURES

    new = Baseline(
        failures={key: f for key, f in old.failures.items() if stays(key) or is_hidden(key)},
        passes={key: tight for key, tight in old.passes.items() if stays(key)},
    )
    for key, result in scope.results.items():
        if result.status == "pass":
            new.passes[key] = result.grade == "tight"
        elif result.status in FAILURES:
            entry = scope.entry_for(key)
            known = old.failures.get(entry, KnownFailure(result.status))
            new.failures[entry] = known._replace(status=result.status)
    _measure(old, new, scope)
    keys = [*new.failures, *new.passes]
    files = old.files | {id: file and os.path.relpath(file) for id, file in scope.files.items()}
    sources = old.sources | {each.name: portable(each.source) for each in report.backends}
    new.files = {id: files[id] for id in {key.id for key in keys} if files.get(id)}
    new.sources = {name: sources[name] for name in {k.backend for k in keys} if sources.get(name)}
    is_added = old.bundled_on_request or any(run.bundled_ops for run in report.parts or [report])
    new.bundled_on_request = is_added and any(key.id not in new.files for key in keys)
    return new


def _measure(old: Baseline, new: Baseline, scope: Scope) -> None:
    for key in (key for key, known in new.failures.items() if known.status == "fail"):
        if key in old.measured:
            new.measured[key] = old.measured[key]
        result = scope.results.get(key)
        # A report that is too old to carry its time does not tell NaN from other wrong values.
        if result and (run := scope.run_of(result)).started:
            found = severity_of(result, run.seed)
            before = new.measured.setdefault(key, found)
            if before and not is_alike(before, found):
                new.measured[key] = found


def _changes(old: Baseline, new: Baseline) -> str:
    failures = _difference(set(old.failures), set(new.failures))
    passes = _difference(set(old.passes), set(new.passes))
    lowered = sum(tight and new.passes.get(key) is False for key, tight in old.passes.items())
    grades = f", {lowered} no longer tight" if lowered else ""
    count = sum(
        old.measured.get(key) != it for key, it in new.measured.items() if key in old.failures
    )
    measured = f", {count} measured anew" if count else ""
    return f"known failures {failures}{measured}, passes {passes}{grades}"


def _difference(old: set[Key], new: set[Key]) -> str:
    return f"{len(new)} (+{len(new - old)} -{len(old - new)})"


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # NFS cannot lock a folder
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
