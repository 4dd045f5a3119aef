"""Asks backends what they support. Unlike in a run, one that is broken does not stop the rest."""

from collections.abc import Sequence
from contextlib import closing
from itertools import groupby

from opcheck.errors import UsageError
from opcheck.interface.calls import Description
from opcheck.interface.sources import BackendRef, project_backends, registered, resolve
from opcheck.runner.job import TIMEOUT
from opcheck.runner.process.job_process import JobLost, JobProcess
from opcheck.runner.process.workers import Workers, probe
from opcheck.runner.targets import DEFAULT_BACKENDS


class BackendProbe:
    """Starts at once, so that the suite can be read meanwhile. Raises UsageError.

    With none named, it covers a run's default backends and those that other packages register.
    """

    def __init__(self, named: Sequence[str], everything: bool) -> None:
        known = registered()
        foreign = [n for n, each in known.items() if not each.source.module.startswith("opcheck.")]
        texts = [*(named or [*DEFAULT_BACKENDS, *project_backends(), *foreign])]
        texts += known if everything else ()
        refs = [resolve(text) for text in dict.fromkeys(texts)]
        self.passed_over = [] if named else [name for name in known if name not in texts]
        self._job_process = JobProcess()
        self._job_process.submit(_describe_all, refs)

    def collect(self) -> list[tuple[str, Description]]:
        """Each backend, after what `-b` takes for it."""
        try:
            return self._job_process.collect()
        except JobLost as lost:
            raise UsageError(f"the backends did not load: {lost.message}\n{lost.log}") from None

    def close(self) -> None:
        self._job_process.close()


def _describe_all(_: Workers, refs: Sequence[BackendRef]) -> list[tuple[str, Description]]:
    found = []
    for _source, same in groupby(refs, key=lambda ref: ref.source):
        with closing(Workers()) as workers:  # one framework in memory at a time
            found += [(ref.text, each) for ref in same for each in _describe(workers, ref)]
    return found


def _describe(workers: Workers, ref: BackendRef) -> list[Description]:
    try:
        return [target.description for target in probe(workers, ref, TIMEOUT)]
    except UsageError as usage_error:
        reason = str(usage_error).removeprefix(f"backend {ref.text}: ")
        return [Description(ref.text, unavailable=reason)]
