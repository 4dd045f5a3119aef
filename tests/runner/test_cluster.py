"""Runs on a real Dask cluster with default settings, whose workers cannot see the project."""

import json
import operator
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from opcheck.errors import UsageError
from opcheck.runner.dask_gpus import GpuShares
from opcheck.runner.run import Request, run
from tests.runner.twice import (
    HEAD,
    TAIL,
    not_passing,
    start,
    wait_until,
    write_backend,
    write_cases,
)

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")
from opcheck.runner import cluster as cluster_pool  # noqa: E402

PACKAGE = Path(cluster_pool.__file__).parents[2]  # the workers run the code under test
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BLINDFOLD = """
import sys

def refuse(event, arguments):
    if event == "open" and "/test_" in str(arguments[0]) and {base!r} in str(arguments[0]):
        raise FileNotFoundError(2, "this machine has no such file", arguments[0])

sys.addaudithook(refuse)
"""
ON_A_GPU = """
class Card(opcheck.Backend):
    def gpus(self):
        return 1

    def device_name(self):
        return os.environ["WORKER"] + os.environ.get("CUDA_VISIBLE_DEVICES", "")[:1]

Card("card").kernel("twice")(twice)
"""


class Cluster:
    def __init__(self, folder):
        self.folder, self.started = folder, {}
        (folder / "sitecustomize.py").write_text(BLINDFOLD.format(base=str(folder.parent)))
        file = folder / "scheduler.json"
        self._start("scheduler", "scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = distributed.Client(self.address, set_as_default=False)

    def _start(self, name, *arguments):
        self.started[name] = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *LOCAL],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": f"{self.folder}:{PACKAGE}", "WORKER": name},
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def need(self, name, *options):
        if (group := name.partition("-")[0]) not in self.started:
            self._start(group, "worker", self.address, "--name", group, "--nthreads", "2", *options)
        wait_until(lambda: name in self.workers())

    def workers(self):
        found = self.client.scheduler_info()["workers"]
        return {each["name"]: address for address, each in found.items()}

    def status(self):
        (worker,) = self.client.scheduler_info()["workers"].values()
        return worker["status"]

    def stop(self, name):
        process = self.started.pop(name)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def leftovers(self):
        """The job processes, fork servers and workers of opcheck."""
        return [
            each.pid
            for each in psutil.process_iter(["cwd", "cmdline"])
            if each.info["cwd"] == str(self.folder)
            and "opcheck.runner." in " ".join(each.info["cmdline"] or [])
        ]

    def tasks(self):
        return self.client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks))

    def run(self, *backends):
        return run(Request(backends=backends), cluster_pool.ClusterPool(self.address))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The tests share it in their order: the first finds no worker, the last ends it."""
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    with suppress(TimeoutError):
        cluster.client.close(timeout=2)
    for name in list(cluster.started):
        cluster.stop(name)


def verdicts(*outcomes):
    fields = ("case", "backend", "check", "status", "ratio", "message")
    return sorted([r[field] for field in fields] for each in outcomes for r in each.results())


def test_no_scheduler_and_no_worker(twice, cluster, monkeypatch):
    with socket.socket() as deaf, monkeypatch.context() as hurried:
        deaf.bind(("127.0.0.1", 0))
        hurried.setattr(cluster_pool, "CONNECT_SECONDS", 0.5)
        for address in (f"127.0.0.1:{deaf.getsockname()[1]}", "nonsense://127.0.0.1"):
            with pytest.raises(UsageError, match="no Dask scheduler answers at"):
                run(Request(backends=["mine.py"]), cluster_pool.ClusterPool(address))
    assert not cluster.workers()
    monkeypatch.setattr(cluster_pool, "CONNECT_SECONDS", 2)
    with pytest.raises(
        UsageError, match=f"no worker; start one with `dask worker {cluster.address}`"
    ):
        cluster.run("mine.py")


def test_verdicts_are_the_same_however_a_run_is_split(twice, cluster):
    cluster.need("plain")
    write_backend(twice, "def raises(): raise ValueError('no')")
    twice.write("module.py", HEAD + TAIL.replace("mine", "wrong").replace("x + x", "x + x + 1e-9"))
    write_cases(twice, "nothing", "segfault", "raises", "reference_crashes", *["nothing"] * 2)
    np.save(twice.folder / "cases/x.npy", np.linspace(0, 1, 50_000))
    twice.write(
        "cases/file.yaml", "op: twice\ncases: [{name: c99_npy, inputs: {x: {file: x.npy}}}]"
    )
    line = ("run", "-b", "mine.py", "-b", "module")
    workers = cluster.workers()

    spread = twice.cli(*line, "--scheduler", cluster.address)
    assert spread.status == 1, spread.text
    failures = not_passing(spread.results(backend="mine"))
    assert {act: r["status"] for act, r in failures.items()} == {
        "segfault": "crash",
        "raises": "error",
    }
    assert spread.results(case="c99_npy", backend="mine", check="output", status="pass")
    assert cluster.workers() == workers
    assert not cluster.leftovers()
    wait_until(lambda: not cluster.tasks(), 10)

    shards = [twice.cli(*line, "--shard", f"{i}/2", "-j", i) for i in (1, 2)]
    assert verdicts(spread) == verdicts(*shards)


def test_gpu_work_goes_only_to_workers_that_declare_one_and_each_has_its_own(twice, cluster):
    cluster.need("plain")
    twice.write("mine.py", HEAD + TAIL + ON_A_GPU)
    report = cluster.run("mine.py")
    assert "--resources GPU=1" in report.backends[1].unavailable
    assert {result.backend for result in report.results} == {"mine"}

    cluster.need("gpu-1", "--resources", "GPU=1", "--nworkers", "2")
    wait_until(lambda: "gpu-0" in cluster.workers())
    write_cases(twice, *["nothing"] * 12)
    report = cluster.run("mine.py")
    on_the_card = [r.device for r in report.results if (r.backend, r.check) == ("card", "output")]
    assert (len(on_the_card), set(on_the_card)) == (12, {"gpu0", "gpu1"})


def test_the_cases_that_wait_on_a_paused_worker_go_to_another(twice, cluster):
    cluster.need("gpu-1", "--resources", "GPU=1", "--nworkers", "2")
    pool = cluster_pool.ClusterPool(cluster.address)
    pool._connect()
    address, jobs = cluster.workers()["gpu-0"], [SimpleNamespace(uses_gpu=True)] * 2

    def start_nothing(dask_worker):  # as a paused worker does, before the scheduler has heard
        dask_worker.state.running = False

    cluster.client.run(start_nothing, workers=[address])
    with ThreadPoolExecutor() as threads, closing(pool):
        outcomes = threads.submit(list, pool.map(operator.is_, jobs))
        wait_until(lambda: cluster.client.processing([address])[address])
        limit_memory(cluster, 1, "gpu-0")
        assert [outcome for _, outcome in outcomes.result(60)] == [False, False]
    cluster.stop("gpu")
    wait_until(lambda: len(cluster.workers()) == 1)


def test_gpus_are_shared_out_by_machine_and_stay_with_their_worker():
    def worker(host, gpus, visible=""):
        return {"host": host, "resources": {"GPU": gpus}, "visible": visible}

    def shared_out():
        shares.update(workers, lambda new: {each: workers[each]["visible"] for each in new})
        return {address: (each.own, each.total) for address, each in shares.by_address.items()}

    shares = GpuShares()
    workers = {"a": worker("x", 1), "b": worker("x", 2), "c": worker("y", 1), "d": worker("x", 0)}
    workers["e"] = worker("x", 1, "3,0,1,2")
    others = {"b": ((1, 2), 3), "c": ((0,), 1), "e": ((0,), 1)}
    assert shared_out() == {"a": ((0,), 3), **others}
    workers["z"] = workers.pop("a")
    assert shared_out() == {"z": ((0,), 3), **others}


def limit_memory(cluster, limit, name="plain"):
    def apply(dask_worker):
        dask_worker.memory_manager.memory_limit = limit

    cluster.client.run(apply, workers=[cluster.workers()[name]])


def test_a_paused_worker_is_not_waited_for(twice, cluster, monkeypatch):
    cluster.need("plain")
    monkeypatch.setattr(cluster_pool, "ABSENCE_SECONDS", 1)
    limit_memory(cluster, 1)
    try:
        wait_until(lambda: cluster.status() == "paused")
        report = cluster.run("mine.py")
    finally:
        limit_memory(cluster, 1 << 40)
    assert (report.complete, "is paused" in report.stopped) == (False, True)
    wait_until(lambda: cluster.status() == "running")


def test_the_memory_limit_counts_a_kernels_memory(twice, cluster, monkeypatch):
    cluster.need("plain")
    write_backend(twice, "def hoards():\n    held = np.ones(500 << 17)\n    time.sleep(60)")
    write_cases(twice, "hoards")
    monkeypatch.setattr(cluster_pool, "_ATTEMPTS", 1)
    limit_memory(cluster, 500 << 20)
    try:
        report = cluster.run("mine.py")
    finally:
        limit_memory(cluster, 1 << 40)
    assert (report.complete, "may use 500 MiB" in report.stopped) == (False, True), report.stopped
    wait_until(lambda: cluster.status() == "running")


WAITS = """
def waits():
    if first_time("waiting"):
        hang_in_c()
"""


def begin_waiting(twice, cluster):
    cluster.need("plain")
    write_backend(twice, WAITS)
    write_cases(twice, *["nothing"] * 7, "waits")
    (marker := cluster.folder / "waiting").unlink(missing_ok=True)
    return marker


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_client_that_is_stopped_ends_its_busy_lanes(twice, cluster, number):
    marker = begin_waiting(twice, cluster)
    process = start(
        "run", "-b", "mine.py", "--scheduler", cluster.address, "-j1", "--json", "r.json"
    )
    wait_until(marker.exists)
    process.send_signal(number)
    text = process.communicate(timeout=60)[0]
    if number == signal.SIGINT:
        assert (process.returncode, cluster.leftovers()) == (2, []), text
        assert "Traceback" not in text
        report = json.loads(Path("r.json").read_text())
        assert (report["complete"], report["summary"]["pass"] > 0) == (False, True)
    wait_until(lambda: not cluster.leftovers() and not cluster.tasks(), 20)


def test_a_lost_worker_loses_no_result(twice, cluster):
    marker = begin_waiting(twice, cluster)
    (pid,) = cluster.client.run(os.getpid).values()
    with ThreadPoolExecutor() as threads:
        report = threads.submit(cluster.run, "mine.py")
        wait_until(marker.exists)
        os.kill(pid, signal.SIGKILL)  # its nanny starts another
    assert report.result().complete
    assert [r.status for r in report.result().results if r.check == "output"] == ["pass"] * 8
    wait_until(lambda: not cluster.leftovers(), 10)


@pytest.mark.parametrize(
    ("lost", "words"), [("plain", "no worker left"), ("scheduler", "scheduler")]
)
def test_the_loss_of_the_cluster_ends_the_run_with_what_it_has(
    twice, cluster, monkeypatch, lost, words
):
    marker = begin_waiting(twice, cluster)
    monkeypatch.setattr(cluster_pool, "ABSENCE_SECONDS", 1)
    pool = cluster_pool.ClusterPool(cluster.address, 1)
    with ThreadPoolExecutor() as threads:
        future = threads.submit(run, Request(backends=["mine.py"]), pool)
        wait_until(marker.exists)
        monkeypatch.setattr(cluster_pool, "CONNECT_SECONDS", 1)
        cluster.stop(lost)
    report = future.result()
    assert (report.complete, words in report.stopped) == (False, True), report.stopped
    assert [r.status for r in report.results if r.check == "output"] == ["pass"] * 7
    wait_until(lambda: not cluster.leftovers(), 60)
