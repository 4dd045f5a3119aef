"""Spreads jobs over the cores of this machine."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from multiprocessing.connection import wait
from typing import Any, Protocol, TypeVar

from opcheck.backends.origin import Origin
from opcheck.runner.lane import Lane, Lost
from opcheck.runner.workers import Target, Workers, probe
from opcheck.suite.mistakes import Refusal

J = TypeVar("J")
R = TypeVar("R")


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
            self._lanes[index] = Lane(self._environment(index))
        return self._lanes[index]

    def _environment(self, index: int) -> dict[str, str]:
        """Each lane sees all GPUs, with a different one first."""
        if self._gpus < 2:
            return {}
        listed = os.environ.get("CUDA_VISIBLE_DEVICES")
        gpus = listed.split(",")[: self._gpus] if listed else list(map(str, range(self._gpus)))
        turn = index % len(gpus)
        return {"CUDA_VISIBLE_DEVICES": ",".join(gpus[turn:] + gpus[:turn])}

    def probe(self, origins: Sequence[Origin], timeout: float) -> Callable[[], list[Target]]:
        lane = self._lane(0)
        lane.submit(probe_all, origins, timeout)

        def collect() -> list[Target]:
            try:
                targets: list[Target] = lane.collect()
            except Lost as lost:
                raise Refusal(f"the backends did not load: {lost.message}\n{lost.log}") from None
            self._gpus = max((target.description.gpus for target in targets), default=0)
            return targets

        return collect

    def map(
        self, function: Callable[[Workers, J], R], jobs: Iterable[J]
    ) -> Iterator[tuple[J, R | Lost]]:
        waiting = iter(jobs)
        busy: dict[Any, tuple[int, J]] = {}

        def feed(index: int) -> None:
            for job in waiting:
                (lane := self._lane(index)).submit(function, job)
                busy[lane.connection] = index, job
                return

        for index in range(self._size or self._gpus or cores()):
            feed(index)
        while busy:
            for connection in wait(list(busy)):
                index, job = busy.pop(connection)
                try:
                    outcome = self._lanes[index].collect()
                except Lost as lost:
                    outcome = lost
                feed(index)
                yield job, outcome

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.dismiss()
        for lane in self._lanes.values():
            lane.close()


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
