"""Nothing checked is never a pass."""

import pytest

from opcheck.results import BackendInfo
from tests.baseline.runs import gate, result, run

REFUSES = [result("a", "unsupported", message="not yet"), result("invalid", check="error")]
OTHER = result(op="shift")
NO_HALF = result(op="shift", dtype="float16", status="unsupported", message="no kernel in float16")
NO_KERNEL = result(status="unsupported", message="no kernel for scale")
BOTH = {"ops": ["scale", "shift"]}


@pytest.mark.parametrize(
    ("report", "why"),
    [
        (run(*REFUSES), "mine executed no check: it refuses every valid call"),
        (run(*REFUSES, select={"keyword": "a"}), "refuses every valid call"),
        (run(*REFUSES, OTHER), "scale on mine was not checked"),
        (run(*REFUSES, result(form="module")), "scale on mine was not checked"),
        (
            run(*REFUSES, result(backend="cpu"), backends=[BackendInfo(name="mine", named=False)]),
            "scale on mine was not checked",
        ),
        (run(NO_KERNEL, OTHER, select=BOTH), "--op scale ran no check"),
        (run(result(status="inconclusive"), OTHER, select=BOTH), "--op scale ran no check"),
        (run(OTHER, select=BOTH | {"keyword": "shift"}), "--op scale ran no check"),
        (run(NO_KERNEL, OTHER, select={"ops": ["sc*", "shift"]}), "--op sc* ran no check"),
        (
            run(NO_KERNEL, OTHER, select={"families": ["a", "b"]}, families={"shift": "b"}),
            "--family a ran no check",
        ),
        (run(OTHER, NO_HALF, select={"dtypes": ["float16", "float32"]}), "no kernel in float16"),
        (run(OTHER, select={"dtypes": ["int64", "float32"]}), "--dtype int64 ran no check"),
        (run(OTHER, select=BOTH | {"from_settings": ["ops"]}), "--op scale ran no check"),
    ],
)
def test_what_was_asked_for_and_not_checked_gives_status_2(report, why):
    outcome = gate(report)
    assert (outcome.status, why in outcome.text) == (2, True), outcome.text
    assert gate("out.json").status == 2


@pytest.mark.parametrize(
    "report",
    [
        run(REFUSES[1], select={"checks": ["error"]}),
        run(*REFUSES, result("b")),
        run(*REFUSES, OTHER, select={"keyword": "a"}),
        run(NO_KERNEL, OTHER, NO_HALF),
        run(NO_KERNEL, OTHER, select={"ops": ["s*"]}),
        run(NO_KERNEL, OTHER, result(backend="other"), select=BOTH),
        run(OTHER, select=BOTH | {"keyword": "shift", "from_settings": ["ops"]}),
    ],
)
def test_a_run_that_checked_what_it_named_passes(report):
    assert gate(report).status == 0


def test_shards_are_held_to_the_filters_once_they_are_merged():
    first, second = (
        run(each, select=BOTH | {"shard": (i, 2)}) for i, each in enumerate([OTHER, NO_KERNEL], 1)
    )
    assert "--op scale ran no check" in gate(first, second).text


@pytest.mark.parametrize(
    ("gradients", "checks", "status"),
    [(False, [], 0), (True, [], 1), (False, ["output", "grad"], 1)],
)
def test_strict_asks_no_gradients_of_a_backend_that_has_none(gradients, checks, status):
    results = [result(), result(status="unsupported", check="grad")]
    backends = [BackendInfo(name="mine", gradients=gradients)]
    outcome = gate(run(*results, backends=backends, select={"checks": checks}), "--strict")
    assert outcome.status == status
    assert ("mine has no gradients" in outcome.text) == (status == 0)
    assert gate(run(*results, NO_HALF, backends=backends), "--strict").status == 1
