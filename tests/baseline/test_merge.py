from pathlib import Path

import pytest

from opcheck.baseline.gate import judge
from opcheck.errors import UsageError
from opcheck.results import BackendInfo
from tests.baseline.runs import BASELINE, gate, result, run


def shard(index, *results, of=3, **fields):
    return run(*results, select={"shard": (index, of)}, **{"fingerprint": "f"} | fields)


ONE, TWO, THREE = shard(1, result("b")), shard(2, result("a", "fail")), shard(3)


def test_shards_in_any_order_make_the_whole_run():
    whole = gate(run(result("a", "fail"), result("b"), fingerprint="f"))
    assert gate(THREE, ONE, TWO) == whole
    assert whole.status == 1


def test_a_missing_shard_gives_an_incomplete_report_that_can_be_completed():
    outcome = gate(ONE, THREE, *BASELINE, "--update-baseline")
    assert (outcome.status, outcome.record["complete"]) == (2, False)
    assert "missing shard 2/3" in outcome.text
    assert not Path("baseline.yaml").exists()
    assert gate("out.json").status == 2
    assert gate("out.json", TWO) == gate(ONE, TWO, THREE)


@pytest.mark.parametrize(
    ("reports", "cause"),
    [
        ((ONE, TWO, THREE, THREE), "shard 3/3 is repeated, in 2.json and 3.json"),
        ((ONE, TWO, shard(3, fingerprint="g")), "different runs: their cases"),
        ((ONE, TWO, shard(3, seed=5)), "different runs: seed 0 and 5"),
        ((ONE, shard(2, of=2)), "different runs: number of shards 3 and 2"),
        ((run(result()), run(result())), "0.json and 1.json both hold scale/a"),
        ((run(result("b")), ONE), "both hold scale/b"),
    ],
)
def test_reports_that_do_not_go_together(reports, cause):
    with pytest.raises(UsageError, match=cause):
        gate(*reports)


def test_an_interrupted_shard_makes_the_whole_incomplete():
    assert gate(ONE, TWO, shard(3, complete=False)).status == 2


def test_only_the_merged_report_decides_that_nothing_was_checked():
    idle = [shard(1, result(status="unsupported"), of=2), shard(2, of=2)]
    assert [judge(each).verdict.exit_status for each in idle] == [0, 0]
    assert gate(*idle).status == 2
    assert judge(shard(1, of=1)).verdict.exit_status == 2


def test_a_named_backend_must_have_run_in_every_shard():
    absent = shard(3, backends=[BackendInfo(name="mine", unavailable="no GPU")])
    assert gate(ONE, TWO, absent).status == 2


def test_runs_of_other_backends_share_the_reference_and_keep_their_seeds():
    reference = result(backend="reference", check="reference")
    tried = BackendInfo(name="cuda", named=False, unavailable="no GPU")
    cpu = run(result(), reference, backends=[BackendInfo(name="mine"), tried])
    gpu = run(
        result(status="fail", backend="cuda"),
        reference,
        backends=[BackendInfo(name="cuda", device="cuda:0")],
        seed=7,
    )
    outcome = gate(cpu, gpu)
    assert outcome.statuses == ["fail", "pass", "pass"]
    assert "did not run" not in outcome.text
    assert "-b cuda --case scale/a --dtype float32 --check output --seed 7" in outcome.text
    assert len(gate("out.json", run(result(backend="third"))).statuses) == 4
