"""A backend in another process, as the checks see it."""

from typing import Any, Protocol

from opcheck.interface.calls import Call, CallFailed, Description, Failure, Reply
from opcheck.interface.executor import summarise
from opcheck.interface.known_faults import Claim
from opcheck.runner.process.shared_arrays import JobArrays
from opcheck.runner.process.worker import RESTART


class Connection(Protocol):
    """The way to a worker: this job process's own, or one that serves several."""

    description: Description
    timeout: float

    def exchange(self, request: bytes, descriptors: list[int]) -> tuple[bytes, list[int]]: ...

    def clear_log(self) -> None: ...


class WorkerProxy:
    """A BackendClient. `caller` tells the job processes of one worker apart."""

    def __init__(self, connection: Connection, caller: int = 0) -> None:
        self.connection, self.description = connection, connection.description
        self.last_case = ""  # what it served before the current case, in its present life
        self._caller, self._arrays = caller, JobArrays()
        self._holds_much = False
        self._failed_release: CallFailed | None = None

    def begin(self) -> None:
        """Forgets the output of earlier cases."""
        self.connection.clear_log()

    def release(self) -> None:
        """Frees the large tensors of a case that is done. Small ones are not worth a message."""
        self._arrays.clear()
        if self._holds_much:
            last_case = self.last_case
            try:
                self._ask(None)
            except CallFailed as failed_call:  # a kernel damaged the heap, which must not be lost
                self._failed_release, self.last_case = failed_call, last_case
            self._holds_much = False

    def call(self, call: Call) -> Reply:
        if failed_call := self._failed_release:
            self._failed_release, self.last_case = None, ""
            raise failed_call
        return self._ask(call)

    def known_fault(self, failure: Failure) -> list[Claim]:
        try:
            return self._ask(failure)
        except CallFailed:
            return []  # a list of known faults that is itself broken excuses nothing

    def _ask(self, request: Any) -> Any:
        encoded = self._arrays.encode((request, self._caller, self.connection.timeout))
        try:
            body, descriptors = self.connection.exchange(*encoded)
        except CallFailed:
            self._forget_worker()
            raise
        try:
            answer = self._arrays.decode(body, descriptors)
        except Exception as error:
            message = f"the worker's answer cannot be read: {summarise(error)}"
            raise CallFailed("error", message) from None
        self._holds_much |= bool(self._arrays.segments)
        if body.endswith(RESTART):
            self._forget_worker()
        if isinstance(answer, CallFailed):
            raise answer
        return answer

    def _forget_worker(self) -> None:
        self.last_case, self._holds_much = "", False
