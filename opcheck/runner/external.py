"""The runners that are not Python, as a job process sees them."""

from importlib import import_module
from typing import Protocol

from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions
from opcheck.interface.calls import Description, KernelInfo
from opcheck.interface.sources import ExternalSource
from opcheck.results import Result


class External(Protocol):
    @property
    def description(self) -> Description: ...

    def check(
        self, expectations: Expectations, kernel: KernelInfo, options: CheckOptions, timeout: float
    ) -> list[Result]:
        """One case in one dtype. Raises BrokenReference."""

    def close(self) -> None: ...


class Externals:
    def __init__(self) -> None:
        self._open: dict[ExternalSource, External] = {}

    def get(self, source: ExternalSource) -> External:
        """Connects on first use. Raises UsageError."""
        if source not in self._open:
            self._open[source] = import_module(source.module).connect(source)
        return self._open[source]

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()
