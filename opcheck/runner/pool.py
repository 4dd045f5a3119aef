"""Spreads jobs over the cores of this machine."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from selectors import EVENT_READ, DefaultSelector
from typing import Protocol, TypeVar

from opcheck.backends.backend import Unavailable
from opcheck.backends.extras import extra
from opcheck.backends.origin import Origin
from opcheck.runner.lane import Lane, Lost, gpu_first, pack, unpack
from opcheck.runner.workers import Target, Workers, probe
from opcheck.suite.mistakes import Refusal

J = TypeVar("J")
R = TypeVar("R")


class Abandoned(Refusal):
    """A pool cannot go on. The outcomes that it has given still stand."""


class Pool(Protocol):
    """Where jobs run. A job's function takes the Workers of its lane first."""

    def probe(self, origins: Sequence[Origin], timeout: float) -> Callable[[], list[Target]]:
        """Starts loading backends, and returns what waits for them. That raises Refusal."""

    def map(
        self, function: Callable[[Workers, J], R], jobs: Iterable[J]
    ) -> Iterator[tuple[J, R | Lost]]:
        """Every job with its outcome, in the order in which they finish."""

    def close(self) -> None: ...


def probe_all(workers: Workers, origins: Sequence[Origin], timeout: float) -> list[Target]:
    return [target for origin in origins for target in probe(workers, origin, timeout)]


def probed(outcome: list[Target] | Lost) -> list[Target]:
    if isinstance(outcome, Lost):
        raise Refusal(f"the backends did not load: {outcome.message}\n{outcome.log}".strip())
    return outcome


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    """`size` lanes; by default one per core or, once a backend uses GPUs, one per GPU."""

    def __init__(self, size: int | None = None) -> None:
        self._size, self._gpus = size, 0
        self._lanes: dict[int, Lane] = {}

    def _lane(self, index: int) -> Lane:
        if index not in self._lanes or not self._lanes[index].is_alive:
            if index in self._lanes:
                self._lanes[index].close()
            self._lanes[index] = Lane(gpu_first(index, self._gpus))
        return self._lanes[index]

    def probe(self, origins: Sequence[Origin], timeout: float) -> Callable[[], list[Target]]:
        lane = self._lane(0)
        lane.submit(probe_all, origins, timeout)

        def collect() -> list[Target]:
            targets = probed(unpack(lane.answer()))
            self._gpus = max((target.description.gpus for target in targets), default=0)
            return targets

        return collect

    def map(
        self, function: Callable[[Workers, J], R], jobs: Iterable[J]
    ) -> Iterator[tuple[J, R | Lost]]:
        waiting = iter(jobs)
        busy: dict[int, J] = {}
        selector = DefaultSelector()

        def feed(index: int) -> None:
            for job in waiting:
                order, lane = pack(function, job), self._lane(index)
                busy[index] = job
                selector.register(lane.connection, EVENT_READ, index)
                lane.give(order)
                return

        try:
            for index in range(self._size or self._gpus or cores()):
                feed(index)
            while busy:
                for key, _ in selector.select():
                    selector.unregister(key.fileobj)
                    answer, job = self._lanes[key.data].answer(), busy.pop(key.data)
                    feed(key.data)
                    yield job, unpack(answer)
        finally:
            selector.close()
            self._close(list(busy))  # or their answers would be taken for those of later jobs

    def _close(self, indices: list[int]) -> None:
        for index in indices:
            self._lanes[index].dismiss()
        for index in indices:
            self._lanes[index].close()

    def close(self) -> None:
        self._close(list(self._lanes))


class InProcessPool:
    """Everything in this process, for pdb, gdb and sanitizers. Nothing times out."""

    def __init__(self) -> None:
        self._workers = Workers(in_process=True)

    def probe(self, origins: Sequence[Origin], timeout: float) -> Callable[[], list[Target]]:
        return lambda: probe_all(self._workers, origins, timeout)

    def map(
        self, function: Callable[[Workers, J], R], jobs: Iterable[J]
    ) -> Iterator[tuple[J, R | Lost]]:
        return ((job, function(self._workers, job)) for job in jobs)

    def close(self) -> None:
        self._workers.close()


def open_pool(size: int | None, scheduler: str | None = None, in_process: bool = False) -> Pool:
    """Starts nothing yet. Raises Refusal."""
    if in_process:
        return InProcessPool()
    if not scheduler:
        return LocalPool(size)
    try:
        with extra("dask"):
            from opcheck.runner.cluster import ClusterPool
    except Unavailable as error:
        raise Refusal(f"--scheduler: {error}") from None
    return ClusterPool(scheduler, size)
