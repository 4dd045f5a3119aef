"""Uninitialised memory reads as NaN in a worker, however small it is and whatever it held."""

from contextlib import closing

import numpy as np

from opcheck.interface.calls import Call
from opcheck.interface.sources import resolve
from opcheck.runner.process.workers import Workers
from tests.runner.twice import HEAD

BACKEND = """
libc = ctypes.CDLL(None)
libc.malloc.restype = ctypes.c_void_p
backend = opcheck.Backend("mine")

def from_numpy(size):
    np.ones(size)
    assert not np.zeros(size).any()
    return np.empty(size)

def from_malloc(size):
    ctypes.memset(used := libc.malloc(8 * size), 0, 8 * size)
    libc.free(ctypes.c_void_p(used))
    return np.frombuffer(ctypes.string_at(libc.malloc(8 * size), 8 * size))

@backend.kernel("twice")
def poisoned(x, act):
    assert os.environ["GLIBC_TUNABLES"] == "glibc.malloc.arena_max=2"
    return np.array([np.isnan(globals()[act](size)).all() for size in x.tolist()])
"""


def test_a_block_that_the_kernel_has_just_freed(twice, monkeypatch):
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.malloc.arena_max=2")
    twice.write("mine.py", HEAD + BACKEND)
    sizes = np.array([*range(1, 140), 10_000, 1_000_000])
    with closing(Workers()) as workers:
        worker = workers.get(resolve("mine.py").source, "mine", 60)
        for act in ("from_numpy", "from_malloc"):
            reply = worker.call(Call("twice", "default", {"x": sizes}, {"act": act}, {"out": None}))
            assert (act, sizes[~reply.outputs["out"]].tolist()) == (act, [])
