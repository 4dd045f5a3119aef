"""A filtered or sharded run judges and updates its own part of a baseline, and no other."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from opcheck.baseline.gate import judge
from opcheck.baseline.reading import read_baseline
from opcheck.baseline.update import update_baseline
from opcheck.results import BackendInfo
from tests.baseline.runs import BASELINE, gate, record, result, run


@pytest.mark.parametrize(
    ("other", "narrowed"),
    [
        ({"op": "shift"}, {"select": {"ops": ["scale"]}}),
        ({"dtype": "float16"}, {"select": {"dtypes": ["float32"]}}),
        ({"check": "grad"}, {"select": {"checks": ["output"]}}),
        ({"case": "b"}, {"select": {"keyword": "scale/a"}}),
        ({"check": "strides"}, {"sampled": ["scale/a"]}),
        ({"dtype": "float16"}, {"sampled": ["scale/a"]}),
        ({"case": "b"}, {"select": {"cases": ["scale/a"]}}),
        ({"form": "fused"}, {"select": {"forms": ["default"]}}),
        ({"op": "shift"}, {"select": {"ops": ["sc*"]}}),
        ({"op": "shift"}, {"select": {"families": ["a"]}, "families": {"scale": "a"}}),
        ({"case": "b"}, {"left_out": ["scale/b"]}),
    ],
)
@pytest.mark.parametrize("status", ["pass", "fail"])
def test_a_filter_shields_what_it_leaves_out(other, narrowed, status):
    text = record(run(result(), result(status=status, **other)))
    assert gate(run(result()), *BASELINE).status == (status == "pass")
    assert gate(run(result(), **narrowed), *BASELINE).status == 0
    assert record(run(result(), **narrowed)) == text
    assert record(run(result())) != text


def test_passes_outside_the_run_are_counted():
    record(run(result(), result(backend="other")))
    outcome = gate(run(result()), *BASELINE)
    assert outcome.status == 0
    assert "outside this run: 1 of 2" in outcome.text


@pytest.mark.parametrize(
    ("paths", "file", "is_missing"),
    [
        (["cases/a.yaml"], "cases/a.yaml", True),
        (["cases/a.yaml"], "cases/b.yaml", False),
        (["cases"], "cases/b.yaml", True),
        (["./cases/"], "cases/more/b.yaml", True),
        (["."], "cases/b.yaml", True),
        (["cases"], "cases2/b.yaml", False),
        (["cases"], "", False),
        ([], "", True),
        ([], "cases/b.yaml", True),
        ([], "extra/b.yaml", False),
    ],
)
def test_a_case_that_is_gone_is_missed_by_the_runs_that_read_its_file(paths, file, is_missing):
    kept = result("a", file="cases/a.yaml" if paths else "")
    record(run(kept, result("b", file=file)))
    assert gate(run(kept, select={"paths": paths}), *BASELINE).status == is_missing


def test_a_filter_on_dtypes_shields_the_reference_of_a_case_that_it_leaves_out():
    kept = result(dtype="float64")
    answer = result("b", backend="reference", check="reference", dtype="float64")
    record(run(kept, result("b"), answer))
    assert gate(run(kept, select={"dtypes": ["float64"]}), *BASELINE).status == 0


@pytest.mark.parametrize(("source", "is_missing"), [("backends/k.py", True), ("k.py", False)])
def test_a_run_without_b_misses_a_file_of_the_projects_backends(source, is_missing):
    cpu = BackendInfo(name="cpu", source="cpu", named=False)
    mine = BackendInfo(name="mine", source=source)
    record(run(result(backend="cpu"), result(), backends=[cpu, mine]))
    assert gate(run(result(backend="cpu"), backends=[cpu]), *BASELINE).status == is_missing


def shard(index, *results):
    others = sorted({"scale/a", "scale/b"} - {each.id for each in results})
    return run(*results, select={"shard": (index, 3)}, left_out=others)


SHARDS = [shard(1, result("a")), shard(2, result("b", "fail")), shard(3)]


def test_one_shard_and_the_merged_report_miss_a_deleted_case():
    record(run(result("a"), result("b", "fail"), result("gone")))
    baseline = read_baseline(Path("baseline.yaml"))
    assert [judge(each, baseline).verdict.exit_status for each in SHARDS] == [1, 0, 0]
    assert gate(*SHARDS, *BASELINE).lost == [("gone", "missing")]


def test_shards_that_update_at_once_write_what_one_run_would():
    whole = record(run(result("a"), result("b", "fail")))
    record(run(result("a", "fail"), result("b"), result("gone")))
    with ThreadPoolExecutor() as pool:
        list(pool.map(update_baseline, [Path("baseline.yaml")] * 3, SHARDS))
    assert Path("baseline.yaml").read_text() == whole


def test_merged_runs_answer_for_what_each_covered_and_not_for_the_mixtures():
    first = run(result(), select={"ops": ["scale"]})
    second = run(result(op="shift", backend="other"), select={"ops": ["shift"]})
    record(run(*first.results, *second.results, result(op="shift"), result("gone")))
    assert gate(first, second, *BASELINE).lost == [("gone", "missing")]
    assert gate("out.json", *BASELINE).lost == [("gone", "missing")]
