"""The lanes that a Dask worker keeps for a run, from one task to the next."""

import asyncio
import threading
import time
from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import Any

from distributed import Status, get_worker

from opcheck import __version__
from opcheck.runner.lane import Lane, gpu_first

GPU = "GPU"  # the resource that a worker declares
_IDLE_SECONDS = 30.0  # a client that is killed cannot say that its run is over


class Withdrawn(Exception):
    """Nobody waits for the task any more."""


@dataclass(eq=False)
class _Seat:
    run: str
    uses_gpu: bool
    index: int
    task: Any = None  # the key of the one that it serves
    idle_since: float = 0.0

    def __post_init__(self) -> None:
        self._worker = get_worker()
        gpus = int(self._worker.state.total_resources.get(GPU, 0)) if self.uses_gpu else 0
        self.lane = Lane(gpu_first(self.index, gpus), self._require_wanted)

    def _require_wanted(self) -> None:
        task = self._worker.state.tasks.get(self.task)
        is_leaving = self._worker.status in (Status.closing, Status.closed)
        if is_leaving or self.run in _ended or task is None or task.state == "cancelled":
            raise Withdrawn


_changed = threading.Condition()
_seats: list[_Seat] = []
_ended: deque[str] = deque(maxlen=100)  # for tasks that were already on their way


def version() -> str:
    return __version__


def obey(run: str, order: bytes, uses_gpu: bool) -> bytes:
    """A task: a lane's answer to an order."""
    seat = _take(run, uses_gpu)
    try:
        seat.lane.give(order)
        return seat.lane.answer()
    except BaseException:
        seat.lane.close()
        raise
    finally:
        with _changed:
            seat.task, seat.idle_since = None, time.monotonic()
            if not seat.lane.is_alive or run in _ended:
                _changed.notify_all()


async def end(run: str) -> None:
    """Returns once the run's processes are gone. Dask calls it on the worker's event loop."""
    with _changed:
        _ended.append(run)
        _changed.notify_all()
    while any(seat.run == run for seat in _seats):
        await asyncio.sleep(0.02)


def _take(run: str, uses_gpu: bool) -> _Seat:
    with _changed:
        if run in _ended:
            raise Withdrawn
        alike = [s for s in _seats if (s.run, s.uses_gpu) == (run, uses_gpu) and s.lane.is_alive]
        seat = next((each for each in alike if each.task is None), None)
        if seat is None:
            index = next(i for i in count() if all(each.index != i for each in alike))
            _seats.append(seat := _Seat(run, uses_gpu, index))
            threading.Thread(target=_retire, args=[seat], name="opcheck", daemon=True).start()
        seat.task = get_worker().get_current_task()
        return seat


def _retire(seat: _Seat) -> None:
    """Waits until a lane is of no more use, and closes it."""

    def is_spare() -> bool:
        is_stale = time.monotonic() - seat.idle_since > _IDLE_SECONDS
        return seat.task is None and (is_stale or seat.run in _ended or not seat.lane.is_alive)

    with _changed:
        while not is_spare():
            _changed.wait(1)
        seat.task = "closing"
    seat.lane.close()
    with _changed:
        _seats.remove(seat)
