"""`pytest --opcheck`. pytest imports this in every session, so all else waits for the flag."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("opcheck")
    group.addoption(
        "--opcheck",
        action="store_true",
        help="Add a test for each op, backend and dtype that `opcheck run` would check.",
    )
    group.addoption(
        "--opcheck-backend",
        action="append",
        default=[],
        metavar="NAME|FILE|MODULE",
        help="A backend to check, like `opcheck run -b`; repeatable. Implies --opcheck.",
    )
    group.addoption(
        "--opcheck-op",
        action="append",
        default=[],
        metavar="OP",
        help="Only this op, like `opcheck run --op`; repeatable. Implies --opcheck.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "opcheck: a test that `pytest --opcheck` adds")
    if config.option.opcheck or config.option.opcheck_backend or config.option.opcheck_op:
        from opcheck.pytest_plugin.hooks import Hooks

        config.pluginmanager.register(Hooks(), "opcheck-hooks")
