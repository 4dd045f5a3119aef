"""The job processes that a Dask worker keeps for a run, from one task to the next."""

import asyncio
import os
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

import dask.config
import psutil  # type: ignore[import-untyped]
from distributed import Status, get_worker

from opcheck import __version__
from opcheck.runner.dask_gpus import GpuShare
from opcheck.runner.process.job_process import JobProcess, gpu_first

_MEASURE_SECONDS = 0.5
_IDLE_SECONDS = 30.0  # a client that is killed cannot say that its run is over


class TaskCancelled(Exception):
    """Nobody waits for the task any more."""


@dataclass(eq=False)
class _Slot:
    run: str
    share: GpuShare | None
    index: int
    task: Any = None  # the key of the one that it serves
    idle_since: float = 0.0
    memory: int = 0  # in bytes, of the job process and all that it has started

    def __post_init__(self) -> None:
        self.worker = get_worker()
        share = self.share or GpuShare((0,), 1)
        environment = gpu_first(share.own[self.index % len(share.own)], share.total)
        self.process = JobProcess(environment, self._require_wanted)
        _count_our_memory(self.worker)

    def _require_wanted(self) -> None:
        task = self.worker.state.tasks.get(self.task)
        is_leaving = self.worker.status in (Status.closing, Status.closed)
        if is_leaving or self.run in _ended or task is None or task.state == "cancelled":
            raise TaskCancelled
        self._require_memory()

    def _require_memory(self) -> None:
        """Where Dask would end a whole worker for its own memory, only the largest job ends."""
        limit = self.worker.memory_manager.memory_limit
        fraction = dask.config.get("distributed.worker.memory.terminate")
        if not limit or not fraction or self.worker.monitor.get_process_memory() < fraction * limit:
            return
        if self.memory >= max(slot.memory for slot in _slots_of(self.worker)):
            raise MemoryError(
                f"it took {self.memory >> 20} MiB on a Dask worker that may use {limit >> 20} MiB "
                "in all; raise --memory-limit, or lower --nthreads"
            )

    def measure(self) -> None:
        """Pages that processes share count once, where the system tells."""
        total = 0
        with suppress(psutil.Error):
            root = psutil.Process(self.process.pid)
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.Error):
                    used = process.memory_full_info()
                    total += getattr(used, "pss", used.rss)
        self.memory = total


_changed = threading.Condition()
_slots: list[_Slot] = []
_ended: deque[str] = deque(maxlen=100)  # for tasks that were already on their way


def _slots_of(worker: Any) -> list[_Slot]:
    return [slot for slot in list(_slots) if slot.worker is worker]


def _count_our_memory(worker: Any) -> None:
    """Dask measures only its own process, to show its memory and to decide when to pause."""
    monitor = worker.monitor
    monitor.get_process_memory = lambda: (
        type(monitor).get_process_memory(monitor) + sum(slot.memory for slot in _slots_of(worker))
    )


def visible_gpus() -> str:
    return os.environ.get("CUDA_VISIBLE_DEVICES", "")


def version() -> str:
    return __version__


def run_job(run: str, order: bytes, shares: dict[str, GpuShare] | None) -> bytes:
    """A task: a job process's answer to an order. `shares` come with an order that needs a GPU."""
    address = get_worker().address
    if shares is not None and address not in shares:
        raise LookupError(f"the worker {address} is too new to have been given a GPU")
    slot = _take(run, None if shares is None else shares[address])
    try:
        slot.process.give(order)
        return slot.process.answer()
    except BaseException:
        slot.process.close()
        raise
    finally:
        with _changed:
            slot.task, slot.idle_since = None, time.monotonic()
            if not slot.process.is_alive or run in _ended:
                _changed.notify_all()


async def end(run: str) -> None:
    """Returns once the run's processes are gone. Dask calls it on the worker's event loop."""
    with _changed:
        _ended.append(run)
        _changed.notify_all()
    while any(slot.run == run for slot in _slots):
        await asyncio.sleep(0.02)


def _take(run: str, share: GpuShare | None) -> _Slot:
    with _changed:
        if run in _ended:
            raise TaskCancelled
        living = [each for each in _slots_of(get_worker()) if each.process.is_alive]
        alike = [each for each in living if (each.run, bool(each.share)) == (run, bool(share))]
        slot = next((each for each in alike if each.task is None), None)
        if slot is None:
            index = next(i for i in count() if all(each.index != i for each in alike))
            _slots.append(slot := _Slot(run, share, index))
            threading.Thread(target=_retire, args=[slot], name="opcheck", daemon=True).start()
        slot.task = get_worker().get_current_task()
        return slot


def _retire(slot: _Slot) -> None:
    """Measures a job process until it is of no more use, and closes it."""

    def is_spare() -> bool:
        is_stale = time.monotonic() - slot.idle_since > _IDLE_SECONDS
        is_in_the_way = slot.worker.status == Status.paused  # its memory may be the reason
        is_over = slot.run in _ended or not slot.process.is_alive
        return slot.task is None and (is_stale or is_in_the_way or is_over)

    while True:
        slot.measure()
        with _changed:
            if _changed.wait_for(is_spare, _MEASURE_SECONDS):
                slot.task = "closing"
                break
    slot.process.close()
    with _changed:
        _slots.remove(slot)
