"""The backends that one job process can call: each in a worker process, or all in this one."""

import socket
from dataclasses import dataclass

from opcheck.errors import UsageError
from opcheck.interface.backend import Backend
from opcheck.interface.calls import Call, CallFailed, Description, Reply
from opcheck.interface.executor import Executor
from opcheck.interface.sources import BackendRef, BackendSource, ExternalSource
from opcheck.runner.external import Externals
from opcheck.runner.process.fork_server_proxy import ForkServers
from opcheck.runner.process.gpu_server import GpuClient, SharedWorker
from opcheck.runner.process.loading import Loaded, blame, load
from opcheck.runner.process.worker_process import WorkerProcess
from opcheck.runner.process.worker_proxy import WorkerProxy


@dataclass(frozen=True)
class Target:
    """A backend: how to load it, and what it said of itself."""

    ref: BackendRef
    description: Description


class InProcess(Executor):
    """A WorkerProxy's stand-in for debuggers. A crash or a hang here is the whole run's."""

    last_case = ""

    def begin(self) -> None:
        """There is no output to forget: it goes straight to the terminal."""

    def call(self, call: Call) -> Reply:
        try:
            return super().call(call)
        except SystemExit as leaving:
            raise CallFailed("crash", f"the kernel exited with status {leaving.code}") from None
        except CallFailed as failed_call:
            if "BdbQuit" in failed_call.raised:  # `quit` in pdb means the run, not this one call
                raise KeyboardInterrupt from None
            raise


class Workers:
    def __init__(self, in_process: bool = False) -> None:
        self._servers = ForkServers()
        self._in_process = in_process
        self.externals = Externals()
        self._loaded: dict[BackendSource, tuple[Loaded, dict[str, Backend]]] = {}
        self._workers: dict[tuple[BackendSource, str], WorkerProxy | InProcess] = {}
        self._processes: dict[tuple[BackendSource, str], WorkerProcess] = {}
        self._gpu: GpuClient | None = None

    def get(self, source: BackendSource, name: str, timeout: float) -> WorkerProxy | InProcess:
        """For a new case. Starts it on first use. Raises CallFailed."""
        self.release()
        if (source, name) not in self._workers:
            self._workers[source, name] = self._start(source, name, timeout)
        if isinstance(worker := self._workers[source, name], WorkerProxy):
            worker.connection.timeout = timeout
        return worker

    def release(self) -> None:
        """Frees what is held for the last case."""
        for worker in self._workers.values():
            worker.release()

    def process(self, source: BackendSource, name: str, timeout: float) -> WorkerProcess:
        if (source, name) not in self._processes:
            self._processes[source, name] = WorkerProcess(self._servers, source, name, timeout)
        self._processes[source, name].timeout = timeout
        return self._processes[source, name]

    def use_gpu_server(self, end: socket.socket) -> None:
        if self._gpu:
            self._gpu.channel.close()
        self._gpu = GpuClient(end)
        self._workers = {k: w for k, w in self._workers.items() if k[1] not in self._gpu.backends}

    def _start(self, source: BackendSource, name: str, timeout: float) -> WorkerProxy | InProcess:
        if self._gpu and name in self._gpu.backends:
            return WorkerProxy(SharedWorker(self._gpu, source, name, timeout), self._gpu.caller)
        if not self._in_process:
            return WorkerProxy(self.process(source, name, timeout))
        self.load(source, timeout)
        try:
            return InProcess(self._loaded[source][1][name])
        except (Exception, SystemExit) as error:
            raise CallFailed("error", f"setting it up failed: {blame(source, error)}") from None

    def load(self, source: BackendSource, timeout: float) -> Loaded:
        if source not in self._loaded:
            self._loaded[source] = (
                load(source) if self._in_process else (self._servers.of(source, timeout).loaded, {})
            )
        return self._loaded[source][0]

    def close(self) -> None:
        self.externals.close()
        self._servers.close()


def probe(workers: Workers, ref: BackendRef, timeout: float) -> list[Target]:
    """Loads and sets up the backends of one origin. Raises UsageError if it is broken."""
    if isinstance(ref.source, ExternalSource):
        return [Target(ref, workers.externals.get(ref.source).description)]
    try:
        loaded = workers.load(ref.source, timeout)
        if loaded.unavailable:
            return [Target(ref, Description(ref.text, unavailable=loaded.unavailable))]
        if loaded.diagnostic:
            raise CallFailed("error", f"loading it failed: {loaded.diagnostic}")
        one = loaded.attributes.get(ref.attribute)
        if not (names := [one] if one else loaded.names):
            raise CallFailed("error", 'it constructs no backend; add `opcheck.Backend("name")`')
        return [Target(ref, workers.get(ref.source, n, timeout).description) for n in names]
    except CallFailed as failed_call:
        raise UsageError(
            f"backend {ref.text}: {failed_call.message}\n{failed_call.log}".strip()
        ) from None
