"""What a TorchBackend does for a GPU, against mocks of torch's device module and allocator."""

import weakref
from types import SimpleNamespace

import numpy as np
import pytest
import torch

import opcheck
from opcheck.interface.calls import Call, TensorMeta
from opcheck.interface.executor import Executor

MB = 1 << 20


def test_it_waits_for_its_own_device(monkeypatch):
    waited = []
    monkeypatch.setattr(torch.cuda, "synchronize", lambda device=None: waited.append(device))
    monkeypatch.setattr(torch.mps, "synchronize", lambda: waited.append("mps"))
    for device in ("cuda:1", "mps", "cpu"):
        opcheck.TorchBackend("mine", device).synchronize()
    assert waited == [torch.device("cuda:1"), "mps"]


class Allocator:
    """Hands out the smallest free block of the right pool that fits, as it was left."""

    def __init__(self, monkeypatch, capacity=100):
        self.free, self.capacity = [], capacity
        monkeypatch.setattr(torch, "full", self.full)
        for name, function in {
            "memory_reserved": lambda device: sum(block.size for block in self.free),
            "memory_allocated": lambda device: 0,
            "empty_cache": self.free.clear,
            "get_allocator_backend": lambda: "native",
            "current_stream": lambda device: SimpleNamespace(cuda_stream=0),
            "memory_snapshot": lambda: [*map(self.segment, self.free)],
        }.items():
            monkeypatch.setattr(torch.cuda, name, function)

    def segment(self, block):
        return {
            "device": 0,
            "stream": block.stream,
            "segment_pool_id": (0, 0),
            "segment_type": "small" if block.size <= MB else "large",
            "blocks": [{"size": block.size, "state": "inactive"}],
        }

    def leave(self, size, stream=0):
        self.free.append(block := SimpleNamespace(size=size, stream=stream, content="the answer"))
        return block

    def full(self, shape, value, dtype, device):
        (size,) = shape
        if not (fitting := [b for b in self.free if b.size >= size and b.stream == 0]):
            if not self.capacity:
                raise torch.OutOfMemoryError
            self.capacity, fitting = self.capacity - 1, [self.leave(size)]
        block = min(fitting, key=lambda block: block.size)
        self.free[:] = [each for each in self.free if each is not block]
        block.content = (value, dtype) if size == block.size else block.content
        weakref.finalize(tensor := torch.empty(0), self.free.append, block)
        return tensor


@pytest.mark.parametrize("capacity", [100, 0])
def test_every_cached_block_is_poisoned(monkeypatch, capacity):
    allocator = Allocator(monkeypatch, capacity)
    blocks = [allocator.leave(size) for size in (512, 512, 4096, 3 * MB, 20 * MB)]
    foreign = allocator.leave(70 * MB, stream=7)
    opcheck.TorchBackend("mine", "cuda:0").poison_free_memory([4096, 0])
    assert [block.content for block in blocks] == [(0xFF, torch.uint8)] * 5
    assert foreign.content == "the answer"
    assert len([block for block in allocator.free if block.size > 20 * MB]) == 1


def test_a_device_that_lists_no_blocks_has_those_of_the_results_poisoned(monkeypatch):
    block = Allocator(monkeypatch).leave(4096)
    opcheck.TorchBackend("mine", "xpu:0").poison_free_memory([4096])
    assert block.content == (0xFF, torch.uint8)


def test_a_large_cache_is_given_back_instead_of_being_filled(monkeypatch):
    allocator = Allocator(monkeypatch)
    allocator.leave(4000 * MB)
    opcheck.TorchBackend("mine", "cuda:0").poison_free_memory([4096])
    assert {block.size for block in allocator.free} == {4096}


def test_memory_is_poisoned_before_each_pass():
    events = []
    backend = opcheck.Backend("mine")
    backend.poison_free_memory = lambda sizes: events.append(sorted(sizes))
    backend.kernel("sum")(lambda x: events.append("forward") or x.sum())
    backend.vjp("sum")(lambda cotangents, x: events.append("backward") or {"x": x})
    metas, cotangents = {"out": TensorMeta((), "float64")}, {"out": np.ones(())}
    Executor(backend).call(Call("sum", "default", {"x": np.ones(5)}, {}, metas, cotangents, ("x",)))
    assert events == [[8, 40], "forward", [8, 40], "backward"]


@pytest.mark.parametrize(
    "view",
    ["a", "a.T", "a[::-1]", "a[:1][::-1]", "a[:0]", "a[0, 0, ...]", "broadcast_to(a, (2, 3, 4))"],
)
def test_a_wrapped_tensor_is_a_contiguous_copy(view):
    backend = opcheck.TorchBackend("mine")
    array = eval(view, {"a": np.arange(12.0).reshape(3, 4), "broadcast_to": np.broadcast_to})
    tensor = backend.wrap(array)
    assert tensor.stride() == torch.empty(array.shape).stride()
    unwrapped = backend.unwrap(tensor)
    tensor += 1
    assert np.array_equal(unwrapped, array) and np.array_equal(tensor.numpy(), array + 1)
