"""Job processes, the pool of them, and what they send each other."""

import pickle
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pytest

from opcheck.runner.pool import LocalPool
from opcheck.runner.process.channel import Channel, encode
from opcheck.runner.process.child import Log
from opcheck.runner.process.job_process import JobLost, gpu_first, pack
from opcheck.tensors.dtypes import DTYPES, numpy_dtype, same_bits

JOBS = """
import time
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.suite import load_suite

def echo(workers, seconds):
    time.sleep(seconds)
    return seconds

def guarded(workers, code):
    try:
        with Reference(load_suite().cases[0], 0.2).guarded():
            exec(code)
    except BrokenReference as fault:
        return str(fault)
"""


@pytest.fixture
def jobs(twice, monkeypatch):
    monkeypatch.syspath_prepend(twice.write("site/lane_jobs.py", JOBS).parent)
    return __import__("lane_jobs")


def test_a_reference_that_hangs_in_python_or_in_native_code(jobs):
    codes = ["while True: pass", "sum(range(10**15))", "pass"]
    with closing(LocalPool(1)) as pool:
        in_python, in_c, afterwards = (outcome for _, outcome in pool.map(jobs.guarded, codes))
    assert "ran over 0.2 s" in in_python
    assert isinstance(in_c, JobLost)
    assert "ran out of time in native code" in in_c.message
    assert afterwards is None


def test_the_answers_to_a_map_that_was_given_up_do_not_reach_the_next(jobs):
    with closing(LocalPool(1)) as pool:
        assert next(pool.map(jobs.echo, [0, 0.5])) == (0, 0)
        assert list(pool.map(jobs.echo, [0.01])) == [(0.01, 0.01)]


def test_each_lane_sees_another_gpu_first(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,6")
    assert [gpu_first(i, 2)["CUDA_VISIBLE_DEVICES"] for i in range(3)] == ["4,6", "6,4", "4,6"]
    assert gpu_first(1, 1) == {}


@pytest.mark.parametrize("dtype", DTYPES)
def test_arrays_arrive_as_they_were(dtype):
    whole = np.arange(40_000).astype(numpy_dtype(dtype))
    grid = whole[:12].reshape(3, 4)
    for array in (whole, grid, grid.T, grid[:, ::2], grid[:0], whole[:1].reshape(())):
        arrived = pickle.loads(encode(array))
        assert same_bits(arrived, array)
        assert arrived.flags.writeable


def test_messages_of_any_size_cross_a_channel():
    ours, theirs = (Channel(end, on_wait=lambda: None) for end in socket.socketpair())
    with ThreadPoolExecutor() as threads, closing(ours), closing(theirs):
        for size in (0, 1, 65_523, 65_524, 65_525, 65_536, 5_000_000):
            body = np.random.default_rng(size).bytes(size)
            threads.submit(ours.send_bytes, body)
            assert theirs.receive_bytes() == body


def test_a_long_log_is_cut_to_its_end():
    log = Log()
    with log.file:
        log.file.write(b"chatter\n" * 500_000 + b"the end")
        log.trim()
        assert log.size < 20_000
        assert log.tail().endswith("chatter\nthe end")


def test_a_slow_job_is_named_while_it_runs(jobs, monkeypatch):
    monkeypatch.setattr("opcheck.runner.pool.WAIT_SECONDS", 0.05)
    seen = []
    with closing(LocalPool(1)) as pool:
        list(pool.map(jobs.echo, [0.3], seen.extend))
    names, seconds = zip(*seen, strict=True)
    assert set(names) == {0.3}
    assert 0 < seconds[0] < seconds[-1]


def test_no_job_waits_for_a_process_that_is_still_loading_a_framework(jobs):
    with closing(LocalPool(2)) as pool:
        pool._warm_up = pack(jobs.echo, 600)
        for _ in range(2):
            assert list(pool.map(jobs.echo, [0, 0.01, 0])) == [(0, 0), (0.01, 0.01), (0, 0)]


def test_a_process_that_has_loaded_it_takes_jobs(jobs):
    with closing(LocalPool(2)) as pool:
        pool._warm_up = pack(jobs.echo, 0)
        assert next(pool.map(jobs.echo, [600, 0.01])) == (0.01, 0.01)
