"""Adds opcheck's tests to a session, and fails a session in which they checked nothing."""

from collections.abc import Generator
from pathlib import Path

import pytest

from opcheck.pytest_plugin.nodes import Suite

_NODE = "opcheck"


class Hooks:
    def __init__(self) -> None:
        self._outcomes: set[str] = set()

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session):
            path = Path(collector.config.invocation_params.dir)
            report.result.append(Suite.from_parent(collector, name=_NODE, nodeid=_NODE, path=path))
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and report.nodeid.startswith(f"{_NODE}::"):
            self._outcomes.add(report.outcome)

    @property
    def _checked_nothing(self) -> bool:
        return self._outcomes == {"skipped"}

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        is_worker = hasattr(session.config, "workerinput")  # of xdist: it sees only its own share
        if self._checked_nothing and not is_worker and session.exitstatus == pytest.ExitCode.OK:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if self._checked_nothing:
            text = "opcheck: every test was skipped, so nothing was checked; -rs shows why"
            terminalreporter.write_line(text, red=True)
