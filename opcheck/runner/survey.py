"""Asks backends what they support. Unlike in a run, one that is broken does not stop the rest."""

from collections.abc import Sequence
from contextlib import closing
from itertools import groupby

from opcheck.backends.calls import Description
from opcheck.backends.origin import Origin, project_backends, registered, resolve
from opcheck.runner.job import TIMEOUT
from opcheck.runner.lane import Lane, Lost
from opcheck.runner.targets import DEFAULT_BACKENDS
from opcheck.runner.workers import Workers, probe
from opcheck.suite.mistakes import Refusal


class Survey:
    """Starts at once, so that the suite can be read meanwhile. Raises Refusal.

    With none named, it covers a run's default backends and those that other packages register.
    """

    def __init__(self, named: Sequence[str], everything: bool) -> None:
        known = registered()
        foreign = [n for n, each in known.items() if not each.program.module.startswith("opcheck.")]
        texts = [*(named or [*DEFAULT_BACKENDS, *project_backends(), *foreign])]
        texts += known if everything else ()
        origins = [resolve(text) for text in dict.fromkeys(texts)]
        self.passed_over = [] if named else [name for name in known if name not in texts]
        self._lane = Lane()
        self._lane.submit(_describe_all, origins)

    def collect(self) -> list[tuple[str, Description]]:
        """Each backend, after what `-b` takes for it."""
        try:
            return self._lane.collect()
        except Lost as lost:
            raise Refusal(f"the backends did not load: {lost.message}\n{lost.log}") from None

    def close(self) -> None:
        self._lane.close()


def _describe_all(_: Workers, origins: Sequence[Origin]) -> list[tuple[str, Description]]:
    found = []
    for _program, same in groupby(origins, key=lambda origin: origin.program):
        with closing(Workers()) as workers:  # one framework in memory at a time
            found += [(origin.text, each) for origin in same for each in _describe(workers, origin)]
    return found


def _describe(workers: Workers, origin: Origin) -> list[Description]:
    try:
        return [target.description for target in probe(workers, origin, TIMEOUT)]
    except Refusal as refusal:
        reason = str(refusal).removeprefix(f"backend {origin.text}: ")
        return [Description(origin.text, unavailable=reason)]
