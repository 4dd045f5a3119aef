"""The job processes that a Dask worker keeps for a run, from one task to the next."""

import asyncio
import threading
import time
from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import Any

from distributed import Status, get_worker

from opcheck import __version__
from opcheck.runner.process.job_process import JobProcess, gpu_first

GPU = "GPU"  # the resource that a worker declares
_IDLE_SECONDS = 30.0  # a client that is killed cannot say that its run is over


class TaskCancelled(Exception):
    """Nobody waits for the task any more."""


@dataclass(eq=False)
class _Slot:
    run: str
    uses_gpu: bool
    index: int
    task: Any = None  # the key of the one that it serves
    idle_since: float = 0.0

    def __post_init__(self) -> None:
        self._worker = get_worker()
        gpus = int(self._worker.state.total_resources.get(GPU, 0)) if self.uses_gpu else 0
        self.process = JobProcess(gpu_first(self.index, gpus), self._require_wanted)

    def _require_wanted(self) -> None:
        task = self._worker.state.tasks.get(self.task)
        is_leaving = self._worker.status in (Status.closing, Status.closed)
        if is_leaving or self.run in _ended or task is None or task.state == "cancelled":
            raise TaskCancelled


_changed = threading.Condition()
_slots: list[_Slot] = []
_ended: deque[str] = deque(maxlen=100)  # for tasks that were already on their way


def version() -> str:
    return __version__


def run_job(run: str, order: bytes, uses_gpu: bool) -> bytes:
    """A task: a job process's answer to an order."""
    slot = _take(run, uses_gpu)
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


def _take(run: str, uses_gpu: bool) -> _Slot:
    with _changed:
        if run in _ended:
            raise TaskCancelled
        alike = [s for s in _slots if (s.run, s.uses_gpu) == (run, uses_gpu) and s.process.is_alive]
        slot = next((each for each in alike if each.task is None), None)
        if slot is None:
            index = next(i for i in count() if all(each.index != i for each in alike))
            _slots.append(slot := _Slot(run, uses_gpu, index))
            threading.Thread(target=_retire, args=[slot], name="opcheck", daemon=True).start()
        slot.task = get_worker().get_current_task()
        return slot


def _retire(slot: _Slot) -> None:
    """Waits until a job process is of no more use, and closes it."""

    def is_spare() -> bool:
        is_stale = time.monotonic() - slot.idle_since > _IDLE_SECONDS
        return slot.task is None and (is_stale or slot.run in _ended or not slot.process.is_alive)

    with _changed:
        while not is_spare():
            _changed.wait(1)
        slot.task = "closing"
    slot.process.close()
    with _changed:
        _slots.remove(slot)
