"""Spreads jobs over a Dask cluster. Only bytes travel, so a Dask worker runs no user's code."""

import logging
import math
import time
import uuid
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from distributed import Client, Future

from opcheck import __version__
from opcheck.errors import UsageError
from opcheck.interface.executor import summarise
from opcheck.interface.sources import BackendRef, resolve
from opcheck.runner import dask_worker
from opcheck.runner.dask_gpus import GPU, GpuShares
from opcheck.runner.pool import J, OnWait, PoolFailed, R, probe_all, probed
from opcheck.runner.process.job_process import JobLost, pack, unpack
from opcheck.runner.process.workers import Target, Workers

CONNECT_SECONDS = 10.0  # for the scheduler to answer, and then for a first worker to join it
ABSENCE_SECONDS = 60.0  # for a worker to come back, once there is none that could go on
_ANSWER_SECONDS = 60.0
_LOOK_SECONDS = 1.0
_ATTEMPTS = 3


@dataclass(frozen=True)
class _Task:
    job: Any
    order: bytes
    uses_gpu: bool
    attempt: int = 1
    since: float = field(default_factory=time.monotonic)


class ClusterPool:
    """At most `size` jobs at a time; by default, as many as keep the cluster's threads busy."""

    def __init__(self, address: str, size: int | None = None) -> None:
        self._address, self._size = address, size
        self._run = uuid.uuid4().hex
        self._client: Any = None
        self._tasks: dict[Future[bytes], _Task] = {}
        self._done: SimpleQueue[Future[bytes]] = SimpleQueue()
        self._threads = self._gpus = 0  # of the workers that can go on
        self._paused: list[str] = []  # those that cannot
        self._shares = GpuShares()
        self._has_gpu = self._uses_gpu = False
        self._looked = self._served = -math.inf

    def _connect(self) -> None:
        if self._client is not None:
            return
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            self._client = Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise UsageError(
                f"no Dask scheduler answers at {self._address} ({summarise(error)}); "
                "give the address that `dask scheduler` printed"
            ) from None
        deadline = time.monotonic() + CONNECT_SECONDS
        self._look()
        while not self._threads and not self._paused:
            if time.monotonic() > deadline:
                raise UsageError(f"the Dask cluster has no worker; {self._how_to_start(False)}")
            time.sleep(0.2)
            self._look()
        self._require_same_version()

    def _require_same_version(self) -> None:
        with suppress(TimeoutError):  # a worker that does not answer takes no job either
            versions = self._everywhere(dask_worker.version)
            for worker, found in versions.items():
                if found != __version__ and not isinstance(found, OSError):
                    has = summarise(found) if isinstance(found, Exception) else f"opcheck {found}"
                    raise UsageError(f"the Dask worker {worker} needs opcheck {__version__}: {has}")

    def _everywhere(
        self, function: Callable[..., Any], *arguments: Any, **options: Any
    ) -> dict[str, Any]:
        options |= {"on_error": "return", "callback_timeout": CONNECT_SECONDS}
        return self._client.run(function, *arguments, **options)

    def _how_to_start(self, with_gpu: bool) -> str:
        return f"start one with `dask worker {self._address}{f' --resources {GPU}=1' * with_gpu}`"

    def _advice(self, with_gpu: bool) -> str:
        if not self._paused:
            return self._how_to_start(with_gpu)
        return f"{self._paused[0]} is paused, for lack of memory; raise its --memory-limit"

    def _look(self) -> None:
        """Counts what the workers offer."""
        try:
            found = self._client.sync(
                self._client.scheduler.identity, callback_timeout=_ANSWER_SECONDS
            )
        except Exception:
            raise PoolFailed(f"the Dask scheduler at {self._address} is gone") from None
        self._paused = [address for address, each in found["workers"].items() if _is_stuck(each)]
        self._shares.update(found["workers"], self._visible_gpus)
        self._has_gpu = any(GPU in each["resources"] for each in found["workers"].values())
        workers = [each for each in found["workers"].values() if not _is_stuck(each)]
        self._threads = sum(worker["nthreads"] for worker in workers)
        self._gpus = sum(int(worker["resources"].get(GPU, 0)) for worker in workers)
        self._looked = time.monotonic()

    def _visible_gpus(self, addresses: list[str]) -> dict[str, Any]:
        with suppress(TimeoutError, OSError):  # they are asked again at the next look
            return self._everywhere(dask_worker.visible_gpus, workers=addresses)
        return {}

    def _watch(self, on_wait: OnWait[Any] | None) -> None:
        """Dask would wait for ever for a worker that can take what is left."""
        if time.monotonic() - self._looked < _LOOK_SECONDS:
            return
        self._look()
        if on_wait:
            on_wait([(task.job, self._looked - task.since) for task in self._tasks.values()])
        self._take_back_from_paused()
        needs_gpu = all(task.uses_gpu for task in self._tasks.values())
        if self._gpus if needs_gpu else self._threads:
            self._served = self._looked
        elif self._looked - self._served > ABSENCE_SECONDS:
            who = "no worker with a GPU" if needs_gpu else "no worker"
            raise PoolFailed(f"the Dask cluster has {who} left; {self._advice(needs_gpu)}")

    def _take_back_from_paused(self) -> None:
        """Dask leaves a paused worker the tasks that it was given, even while others are idle."""
        if not self._paused or not self._threads:
            return
        with suppress(KeyError, OSError):  # the worker, or the scheduler, has left meanwhile
            given = self._client.processing(self._paused).values()
            keys = {key for some in given for key in some}
            for future in [each for each in self._tasks if each.key in keys and not each.done()]:
                future.release()
                self._submit(self._tasks.pop(future))

    def _submit(self, task: _Task) -> None:
        try:
            future = self._client.submit(
                dask_worker.run_job,
                self._run,
                task.order,
                self._shares.by_address if task.uses_gpu else None,
                key=f"opcheck-{uuid.uuid4().hex}",
                resources={GPU: 1} if task.uses_gpu else None,
            )
        except Exception as error:
            raise PoolFailed(f"the Dask scheduler takes no more: {summarise(error)}") from None
        self._tasks[future] = task
        self._served = time.monotonic()
        future.add_done_callback(self._done.put)

    def _next(self, on_wait: OnWait[Any] | None = None) -> tuple[Any, Any]:
        """A job with its outcome. Dask itself hands the tasks of a lost worker to another."""
        while True:
            self._watch(on_wait)
            try:
                future = self._done.get(timeout=_LOOK_SECONDS)
            except Empty:
                continue
            if (task := self._tasks.pop(future, None)) is None:
                continue
            try:
                answer = future.result(_ANSWER_SECONDS)
            except Exception as error:
                if task.attempt == _ATTEMPTS:
                    message = f"the Dask cluster failed {_ATTEMPTS} times at one job"
                    raise PoolFailed(f"{message}: {summarise(error)}") from None
                self._look()
                self._submit(replace(task, attempt=task.attempt + 1))
            else:
                return task.job, unpack(answer)
            finally:
                future.release()

    def probe(self, refs: Sequence[BackendRef], timeout: float) -> Callable[[], list[Target]]:
        """On a worker with a GPU if there is one, since only there can every backend run."""
        self._connect()
        has_gpu = self._has_gpu
        self._submit(_Task(None, pack(probe_all, [*map(_portable, refs)], timeout), has_gpu))

        def collect() -> list[Target]:
            targets = probed(self._next()[1])
            targets = targets if has_gpu else [*map(self._without_gpu, targets)]
            self._uses_gpu = any(target.description.gpus for target in targets)
            return targets

        return collect

    def _without_gpu(self, target: Target) -> Target:
        said = target.description
        if not said.gpus and "GPU" not in said.unavailable:
            return target
        reason = f"no Dask worker declares a GPU; {self._how_to_start(True)}"
        reason += f" ({said.unavailable})" if said.unavailable else ""
        return replace(target, description=replace(said, gpus=0, unavailable=reason))

    def map(
        self,
        function: Callable[[Workers, J], R],
        jobs: Iterable[J],
        on_wait: OnWait[J] | None = None,
    ) -> Iterator[tuple[J, R | JobLost]]:
        """A job that has no `uses_gpu` of its own needs one if any backend does."""
        self._connect()
        waiting = iter(jobs)
        try:
            while True:
                # Few enough that no data piles up, and enough that no thread waits for the network.
                room = (self._size or 3 * max(self._threads, 1)) - len(self._tasks)
                for job in islice(waiting, max(room, 0)):
                    uses_gpu = getattr(job, "uses_gpu", self._uses_gpu)
                    self._submit(_Task(job, pack(function, job), uses_gpu))
                if not self._tasks:
                    return
                yield self._next(on_wait)
        finally:
            self._withdraw()

    def _withdraw(self) -> None:
        while self._tasks:
            self._tasks.popitem()[0].release()

    def close(self) -> None:
        if self._client is None:
            return
        self._withdraw()
        # If the cluster is out of reach, the job processes end by themselves.
        with suppress(Exception):
            self._everywhere(dask_worker.end, self._run)
        with suppress(Exception):
            self._client.close(timeout=CONNECT_SECONDS)
        self._client = None


def _is_stuck(worker: dict[str, Any]) -> bool:
    """A paused worker finishes what it is executing, and starts nothing more."""
    is_busy = worker["metrics"].get("task_counts", {}).get("executing", 0)
    return worker["status"] == "paused" and not is_busy


def _portable(ref: BackendRef) -> BackendRef:
    """A module that is one file in the working folder travels like any other file."""
    file = f"{ref.text}.py"
    if ref.source.module != ref.text or not Path(file).is_file():
        return ref
    return replace(ref, source=resolve(file).source)
