"""Large tensors cross once, through shared memory that a kernel cannot change and that is freed."""

import os
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from opcheck.interface.calls import Call, CallFailed, TensorMeta
from opcheck.interface.sources import resolve
from opcheck.runner.process.channel import MAX_DESCRIPTORS
from opcheck.runner.process.shared_arrays import LARGE_BYTES, JobArrays, WorkerArrays
from opcheck.runner.process.workers import Workers
from opcheck.tensors.dtypes import same_bits
from tests.runner.twice import HEAD, processes_in

SIZE = LARGE_BYTES // 8 + 5
BACKEND = """
class Uncopied(opcheck.Backend):
    def wrap(self, array):
        return array

@Uncopied("mine").kernel("twice")
def twice(x, act):
    out = x + x
    if act == "overwrites":
        x[:] = 0
    if act == "crashes":
        segfault()
    return out
"""


def segments(*pids):
    """The inodes of those that the processes have open or mapped."""
    found = set()
    for pid in pids:
        for link in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                found |= {link.stat().st_ino} if "memfd:opcheck" in str(link.readlink()) else set()
        maps = Path(f"/proc/{pid}/maps").read_text().splitlines()
        found |= {int(line.split()[4]) for line in maps if "memfd:opcheck" in line}
    return found


def there_and_back(job, message):
    worker = WorkerArrays()
    body, descriptors = job.encode(message)
    body, descriptors = worker.encode(worker.decode(body, [*map(os.dup, descriptors)]))
    return job.decode(body, [*map(os.dup, descriptors)])


@pytest.mark.parametrize("dtype", ["float64", "float16", "int8", "bool"])
def test_large_arrays_arrive_as_they_were(dtype):
    grid = np.random.default_rng(0).integers(0, 2, (1030, 1020)).astype(dtype)
    arrays = [grid, grid.T, grid[::-1, ::2], grid.ravel(), np.broadcast_to(grid[0], grid.shape)]
    assert all(map(same_bits, there_and_back(JobArrays(), arrays), arrays))
    assert len(JobArrays().encode(arrays)[0]) < 1000


def test_an_array_that_changed_in_its_last_element_is_sent_again():
    job, x = JobArrays(), np.zeros(SIZE)
    first = there_and_back(job, x)
    x[-1] = -0.0
    assert same_bits(there_and_back(job, x), x)
    assert not np.signbit(first).any()


def test_more_arrays_than_a_message_has_descriptors():
    arrays = [np.full(SIZE, i) for i in range(MAX_DESCRIPTORS + 3)]
    assert all(map(same_bits, there_and_back(JobArrays(), arrays), arrays))


def test_a_segment_is_sealed_and_goes_with_its_last_array():
    job, x = JobArrays(), np.ones(SIZE)
    (descriptor,) = job.encode(x)[1]
    with pytest.raises(PermissionError):
        os.pwrite(descriptor, b"x", 0)
    assert job.encode(None)[1] == [descriptor]
    del x
    assert job.encode(None)[1] == []


def test_a_case_in_a_worker(twice):
    twice.write("mine.py", HEAD + BACKEND)
    x, before = np.linspace(1, 2, SIZE), segments(os.getpid())
    metas = {"out": TensorMeta(x.shape, "float64")}
    call = Call("twice", "default", {"x": x}, {"act": "overwrites"}, metas, is_first=True)

    def in_use():
        return segments(os.getpid(), *processes_in(twice.folder)) - before

    with closing(Workers()) as workers:
        worker = workers.get(resolve("mine.py").source, "mine", 60)
        out = worker.call(call).outputs["out"]
        assert same_bits(out, 2 * np.linspace(1, 2, SIZE)) and same_bits(x + x, out)
        worker.call(replace(call, is_first=False))
        both = in_use()
        assert len(both) == 2

        with pytest.raises(CallFailed, match="SIGSEGV"):
            worker.call(replace(call, constants={"act": "crashes"}))
        assert worker.call(replace(call, constants={"act": ""})).outputs["out"] is out
        again = worker.call(replace(call, is_first=False, show_held=True))
        assert again.outputs["out"] is again.held[0].outputs["out"] is out
        assert in_use() == both
        assert not out.flags.writeable

        del out, again
        workers.release()
        assert not in_use()


def test_results_that_were_held_are_dropped_when_the_next_backend_starts(twice):
    keeps = "import weakref\nseen = []\n" + BACKEND.replace(
        "return out", "seen.append(weakref.ref(out))\n    return out"
    )
    twice.write("mine.py", HEAD + keeps + "opcheck.Backend('other')")
    source, workers = resolve("mine.py").source, Workers(in_process=True)
    worker = workers.get(source, "mine", 60)
    worker.call(
        Call("twice", "default", {"x": np.ones(3)}, {"act": ""}, {"out": None}, is_first=True)
    )
    (seen,) = worker.backend.kernels["twice", "default"].function.__globals__["seen"]
    assert seen() is not None
    workers.get(source, "other", 60)
    assert seen() is None
