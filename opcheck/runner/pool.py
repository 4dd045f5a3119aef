"""Spreads jobs over the cores of this machine."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from selectors import EVENT_READ, DefaultSelector
from typing import Protocol, TypeVar

from opcheck.errors import UsageError
from opcheck.interface.sources import BackendRef, ExternalSource
from opcheck.runner.gpu_servers import GpuServers
from opcheck.runner.process.job_process import JobLost, JobProcess, gpu_first, pack, unpack
from opcheck.runner.process.workers import Target, Workers, probe

J = TypeVar("J")
R = TypeVar("R")
OnWait = Callable[[list[tuple[J, float]]], None]  # unfinished jobs, each with its seconds so far
WAIT_SECONDS = 1.0
_BUNDLED = "opcheck.backends."


class PoolFailed(UsageError):
    """A pool cannot go on. The outcomes that it has given still stand."""


class Pool(Protocol):
    """Where jobs run. A job's function takes the Workers of its job process first."""

    def probe(self, refs: Sequence[BackendRef], timeout: float) -> Callable[[], list[Target]]:
        """Starts loading backends, and returns what waits for them. That raises UsageError."""

    def map(
        self,
        function: Callable[[Workers, J], R],
        jobs: Iterable[J],
        on_wait: OnWait[J] | None = None,
    ) -> Iterator[tuple[J, R | JobLost]]:
        """Every job with its outcome, in the order in which they finish.

        `on_wait` is called about once a second.
        """

    def close(self) -> None: ...


def probe_all(workers: Workers, refs: Sequence[BackendRef], timeout: float) -> list[Target]:
    return [target for ref in refs for target in probe(workers, ref, timeout)]


def probed(outcome: list[Target] | JobLost) -> list[Target]:
    if isinstance(outcome, JobLost):
        raise UsageError(f"the backends did not load: {outcome.message}\n{outcome.log}".strip())
    return outcome


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    """`size` job processes, by default one per core. If GPUs are fewer, each gets a server."""

    def __init__(self, size: int | None = None) -> None:
        self._size, self._gpus = size, 0
        self._gpu_servers: GpuServers | None = None
        self._job_processes: dict[int, JobProcess] = {}
        # A further job process gets no job until it has loaded a bundled framework, since a short
        # run is over before then. This is the order to do so, and those who are carrying it out.
        self._warm_up = b""
        self._warming: set[int] = set()

    def _job_process(self, index: int) -> JobProcess:
        if index not in self._job_processes or not self._job_processes[index].is_alive:
            if index in self._job_processes:
                self._job_processes[index].close()
            self._job_processes[index] = JobProcess(gpu_first(index, self._gpus))
        if self._gpu_servers:
            self._gpu_servers.connect(index, self._job_processes[index])
        return self._job_processes[index]

    @property
    def count(self) -> int:
        return self._size or max(cores(), self._gpus)

    def probe(self, refs: Sequence[BackendRef], timeout: float) -> Callable[[], list[Target]]:
        if any(isinstance(ref.source, ExternalSource) for ref in refs):
            self._size = self._size or 1  # a board or a simulator can seldom be shared
        process = self._job_process(0)
        process.submit(probe_all, refs, timeout)

        def collect() -> list[Target]:
            targets = probed(unpack(process.answer()))
            self._gpus = max((target.description.gpus for target in targets), default=0)
            if 0 < self._gpus < self.count and not self._gpu_servers:
                names = frozenset(t.description.name for t in targets if t.description.gpus)
                self._gpu_servers = GpuServers(self._gpus, names, self._job_processes.pop(0))
            if not self._gpus and all(ref.source.module.startswith(_BUNDLED) for ref in refs):
                self._warm_up = pack(probe_all, refs, timeout)
            return targets

        return collect

    def map(
        self,
        function: Callable[[Workers, J], R],
        jobs: Iterable[J],
        on_wait: OnWait[J] | None = None,
    ) -> Iterator[tuple[J, R | JobLost]]:
        waiting = iter(jobs)
        ahead: list[J] = []  # the next of them
        busy: dict[int, tuple[J, float]] = {}  # with when it started
        selector = DefaultSelector()

        def feed(index: int) -> None:
            ahead[:] = ahead or islice(waiting, 1)
            if not ahead:
                return
            if self._warm_up and index and index not in self._job_processes:
                self._job_process(index).give(self._warm_up)
                self._warming.add(index)
            if index in self._warming:
                selector.register(self._job_processes[index].connection, EVENT_READ, index)
                return
            order, process = pack(function, job := ahead.pop()), self._job_process(index)
            busy[index] = job, time.monotonic()
            selector.register(process.connection, EVENT_READ, index)
            process.give(order)

        try:
            for index in range(self.count):
                feed(index)
            told = time.monotonic()
            while busy:
                if on_wait and time.monotonic() - told >= WAIT_SECONDS:
                    told = time.monotonic()
                    on_wait([(job, told - started) for job, started in busy.values()])
                for key, _ in selector.select(WAIT_SECONDS):
                    selector.unregister(key.fileobj)
                    answer, done = self._job_processes[key.data].answer(), busy.pop(key.data, None)
                    self._warming.discard(key.data)  # what went wrong there will show in a job
                    feed(key.data)
                    if done:
                        yield done[0], unpack(answer)
        finally:
            selector.close()
            self._close(list(busy))  # or their answers would be taken for those of later jobs

    def _close(self, indices: list[int]) -> None:
        for index in indices:
            self._job_processes[index].request_exit()
        for index in indices:
            self._job_processes[index].close()

    def close(self) -> None:
        self._close(list(self._job_processes))
        if self._gpu_servers:
            self._gpu_servers.close()


class InProcessPool:
    """Everything in this process, for pdb, gdb and sanitizers. Nothing times out."""

    def __init__(self) -> None:
        self._workers = Workers(in_process=True)

    def probe(self, refs: Sequence[BackendRef], timeout: float) -> Callable[[], list[Target]]:
        return lambda: probe_all(self._workers, refs, timeout)

    def map(
        self,
        function: Callable[[Workers, J], R],
        jobs: Iterable[J],
        on_wait: OnWait[J] | None = None,
    ) -> Iterator[tuple[J, R | JobLost]]:
        return ((job, function(self._workers, job)) for job in jobs)

    def close(self) -> None:
        self._workers.close()
