"""What a run says of a recorded model."""

from tests.baseline.runs import gate, result, run

LACKED = {"status": "unsupported", "message": "no kernel for add", "op": "add", "calls": 7}


def test_a_backend_that_passes_every_call():
    outcome = gate(run(result(calls=3), result("b", calls=2), result("written")))
    assert outcome.record["verdict"]["notes"] == ["mine passes all 5 recorded calls in this run"]


def test_an_op_that_the_backend_never_claimed_is_named_and_counted():
    report = run(result(calls=3), result(**LACKED))
    outcome = gate(report)
    assert outcome.record["verdict"]["notes"] == [
        "mine cannot run the recorded model: of 10 calls, 3 pass, 7 are unsupported (add); "
        "--strict makes that fail the run"
    ]
    assert "1 pass, 1 unsupported" in outcome.text
    assert (outcome.status, gate(report, "--strict").status) == (0, 1)


def test_a_missing_gradient_counts_and_a_check_of_memory_that_cannot_run_does_not():
    unsupported = {"status": "unsupported", "calls": 2}
    results = [result(calls=2), result(check="bounds", **unsupported)]
    results += [result("b", calls=2), result("b", check="grad", **unsupported)]
    (note,) = gate(run(*results)).record["verdict"]["notes"]
    assert "of 4 calls, 2 pass, 2 are unsupported (scale)" in note


def test_a_known_fault_counts_only_in_the_outputs_or_gradients_of_a_call():
    known = {"status": "xfail", "known": "it leaks", "calls": 2}
    results = [result(calls=2), result(check="strides", **known), result("b", **known)]
    (note,) = gate(run(*results)).record["verdict"]["notes"]
    assert note == "mine is in doubt: of 4 calls, 2 pass, 2 meet a known fault (scale)"
