"""Shares out the GPUs of each machine among the Dask workers that run on it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

GPU = "GPU"  # the resource that a worker declares


@dataclass(frozen=True)
class GpuShare:
    own: tuple[int, ...]  # positions among the GPUs that the worker sees
    total: int  # how many of those are shared out


class GpuShares:
    """A worker keeps its GPUs for as long as it lives, and its successor gets them next."""

    def __init__(self) -> None:
        self.by_address: dict[str, GpuShare] = {}
        self._groups: dict[str, tuple[str, str]] = {}  # a worker's host, and the GPUs that it sees

    def update(self, workers: dict[str, Any], ask: Callable[[list[str]], dict[str, Any]]) -> None:
        """`ask` gets the CUDA_VISIBLE_DEVICES of workers. Those that differ in it share nothing."""
        declared = {
            a: n for a, each in workers.items() if (n := int(each["resources"].get(GPU, 0)))
        }
        own = {
            address: share.own for address, share in self.by_address.items() if address in declared
        }
        new = sorted(declared.keys() - own.keys())
        for address, visible in (ask(new) if new else {}).items():
            if isinstance(visible, str):
                self._groups[address] = workers[address]["host"], visible
                taken = self._taken(own, address)
                free = (gpu for gpu in count() if gpu not in taken)
                own[address] = tuple(next(free) for _ in range(declared[address]))
        self.by_address = {a: GpuShare(own[a], max(self._taken(own, a)) + 1) for a in own}

    def _taken(self, own: dict[str, tuple[int, ...]], address: str) -> set[int]:
        group = self._groups[address]
        return {gpu for other, gpus in own.items() if self._groups[other] == group for gpu in gpus}
