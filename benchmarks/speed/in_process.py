"""Checks one case in this process, for figures that start-up would drown."""

import json
import tempfile
from functools import cache
from pathlib import Path

from opcheck import Backend
from opcheck.cases.case import Case
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions, run_checks
from opcheck.interface.executor import Executor
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import Reference
from opcheck.results import Check, Result
from opcheck.suite import load_suite

_started = cache(Executor)  # a worker sets a backend up once, not for every case


def write_cases(folder: Path, op: str, entries: list[dict]) -> Path:
    path = folder / f"{op}_{len(entries)}.yaml"
    path.write_text(json.dumps({"op": op, "cases": entries}))
    return path


def case_of(op: str, **entry: object) -> Case:
    with tempfile.TemporaryDirectory() as folder:
        (case,) = load_suite([write_cases(Path(folder), op, [{"name": "timed", **entry}])]).cases
    return case


def oracle_of(case: Case) -> Oracle:
    return Oracle(Reference(case), "float64", 0)


def check(backend: Backend, case: Case, *checks: Check) -> list[Result]:
    """In float64, from nothing: the inputs and the expected results are part of the work."""
    client = _started(backend)
    kernel = client.description.kernels_of(case.spec.op)[0]
    return list(run_checks(Expectations(oracle_of(case)), client, kernel, CheckOptions(checks)))


def require_pass(results: list[Result]) -> None:
    if {each.status for each in results} != {"pass"}:
        raise RuntimeError(f"a correct kernel did not pass: {results}")
