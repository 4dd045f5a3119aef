"""The backends that one lane can call: each in a worker process, or all in this one."""

from collections.abc import Mapping
from dataclasses import dataclass

from opcheck.backends.backend import Backend
from opcheck.backends.calls import Call, Description, Reply, Stopped
from opcheck.backends.execute import Executor
from opcheck.backends.origin import Origin, Program
from opcheck.runner.hosts import Hosts
from opcheck.runner.loading import Loaded, blame, load
from opcheck.runner.worker import Worker
from opcheck.suite.mistakes import Refusal


@dataclass(frozen=True)
class Target:
    """A backend: how to load it, and what it said of itself."""

    origin: Origin
    description: Description


class InProcess(Executor):
    """A Worker's stand-in for debuggers. A crash or a hang here is the whole run's."""

    last_case = ""

    def begin(self) -> None:
        """There is no output to forget: it goes straight to the terminal."""

    def call(self, call: Call) -> Reply:
        try:
            return super().call(call)
        except SystemExit as leaving:
            raise Stopped("crash", f"the kernel exited with status {leaving.code}") from None
        except Stopped as stopped:
            if "BdbQuit" in stopped.raised:  # `quit` in pdb means the run, not this one call
                raise KeyboardInterrupt from None
            raise


class Workers:
    def __init__(
        self, environment: Mapping[str, str] | None = None, in_process: bool = False
    ) -> None:
        self._hosts = Hosts(environment or {})
        self._in_process = in_process
        self._loaded: dict[Program, tuple[Loaded, dict[str, Backend]]] = {}
        self._workers: dict[tuple[Program, str], Worker | InProcess] = {}

    def get(self, program: Program, name: str, timeout: float) -> Worker | InProcess:
        """Starts it on first use. Raises Stopped."""
        if (program, name) not in self._workers:
            self._workers[program, name] = self._start(program, name, timeout)
        if isinstance(worker := self._workers[program, name], Worker):
            worker.timeout = timeout
        return worker

    def _start(self, program: Program, name: str, timeout: float) -> Worker | InProcess:
        if not self._in_process:
            return Worker(self._hosts, program, name, timeout)
        self.load(program, timeout)
        try:
            return InProcess(self._loaded[program][1][name])
        except (Exception, SystemExit) as error:
            raise Stopped("error", f"setting it up failed: {blame(program, error)}") from None

    def load(self, program: Program, timeout: float) -> Loaded:
        if program not in self._loaded:
            self._loaded[program] = (
                load(program) if self._in_process else (self._hosts.of(program, timeout).loaded, {})
            )
        return self._loaded[program][0]

    def close(self) -> None:
        self._hosts.close()


def probe(workers: Workers, origin: Origin, timeout: float) -> list[Target]:
    """Loads and sets up the backends of one origin. Raises Refusal if it is broken."""
    try:
        loaded = workers.load(origin.program, timeout)
        if loaded.unavailable:
            return [Target(origin, Description(origin.text, unavailable=loaded.unavailable))]
        if loaded.mistake:
            raise Stopped("error", f"loading it failed: {loaded.mistake}")
        one = loaded.attributes.get(origin.attribute)
        if not (names := [one] if one else loaded.names):
            raise Stopped("error", 'it constructs no backend; add `opcheck.Backend("name")`')
        return [Target(origin, workers.get(origin.program, n, timeout).description) for n in names]
    except Stopped as stopped:
        raise Refusal(f"backend {origin.text}: {stopped.message}\n{stopped.log}".strip()) from None
