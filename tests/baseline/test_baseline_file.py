from difflib import ndiff
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from opcheck.baseline.entries import Baseline, Key, KnownFailure
from opcheck.baseline.reading import read_baseline
from opcheck.baseline.writing import baseline_text
from opcheck.errors import UsageError
from tests.baseline.runs import BASELINE, gate, record, result, run

FROZEN = Path(__file__).parents[1] / "frozen/format1"
TEXT = (FROZEN / "baseline.yaml").read_text(encoding="utf-8")


def read(content):
    Path("baseline.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_baseline(Path("baseline.yaml"))


def test_the_frozen_baseline_gates_the_frozen_report():
    baseline = read(TEXT)
    key = Key("row_conv", "two_sequences", "mine", "default", "float32", "output")
    assert baseline.failures[key] == ("fail", "reads past a sequence", "https://example.org/12")
    assert baseline.passes[key._replace(case="one_sequence")] is True
    assert baseline.passes[key._replace(case="one_sequence", dtype="float16")] is False
    assert gate(FROZEN / "report.json").status == 1
    assert gate(FROZEN / "report.json", *BASELINE).status == 0
    assert record(FROZEN / "report.json") == TEXT


def test_the_file_is_sorted_and_one_change_is_one_line():
    results = [result(case, dtype=dtype) for case in "abc" for dtype in ("float32", "float16")]
    before = record(run(*results))
    Path("baseline.yaml").unlink()
    assert record(run(*reversed(results))) == before
    after = record(run(*results, result("b", check="grad", grade="tight")))
    assert [line for line in ndiff(before.split("\n"), after.split("\n")) if line[0] in "+-"] == [
        "-       b: {float32 float16: output}",
        "+       b: {float32: output grad=tight, float16: output}",
    ]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text(" \t\n\0\x85\xa0\ufeff'\"\\#:,-?[]{}&*!|>%@`=.~/019eénoy名😀", min_size=1))
@example("1e-8")
@example("off")
@example("null")
@example("a: b # c\n\x1b[31m\u202e\u2028")
@example("名" * 400)
def test_any_name_comes_back_as_it_was(name):
    key = Key("scale", name, name, name, "float32", "output")
    baseline = Baseline(
        failures={key: KnownFailure("crash", name, name)},
        passes={key._replace(check="grad"): True},
        files={key.id: name},
        sources={name: name},
    )
    text = baseline_text(baseline)
    assert read(text) == baseline
    assert yaml.safe_load(text)["known_failures"][0]["reason"] == name


@pytest.mark.parametrize(
    "content",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        "---\n" + TEXT.replace("float32", "fp32").replace('reason: ""', "reason:"),
        TEXT.replace("output grad}", "[output, grad]}"),
    ],
    ids=["windows", "utf-16", "typed", "list"],
)
def test_the_file_as_people_save_it(content):
    assert read(content) == read(TEXT)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("reason:", "reson:", "did you mean 'reason'"),
        ("status: fail", "status: pass", "'fail', 'error', 'crash' or 'timeout'"),
        ("output grad}", "output gard}", "did you mean 'grad'"),
        ("{float32 float16: output grad}", "{float33: output}", "unknown dtype"),
        ("output grad}", "output output}", "stands twice"),
        ("format: 1", "format: 2", "needs a newer opcheck"),
    ],
)
def test_a_mistake_gets_its_line_and_the_file_is_kept(old, new, cause):
    line, text = TEXT[: TEXT.index(old)].count("\n") + 1, TEXT.replace(old, new, 1)
    Path("baseline.yaml").write_text(text)
    with pytest.raises(UsageError, match=f"baseline.yaml:{line}: .*{cause}"):
        record(run(result()))
    assert Path("baseline.yaml").read_text() == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "is empty"), ("op: lstm\ncases: []", "no baseline"), ("- a", "no baseline")],
)
def test_another_file_is_no_baseline(content, cause):
    with pytest.raises(UsageError, match=cause):
        read(content)


@pytest.mark.parametrize("name", ["Mine", "mine.", "\uff4d\uff49\uff4e\uff45"])
def test_a_misspelt_backend_is_pointed_out(name):
    read(TEXT.replace("backend: mine", f"backend: {name}", 1))
    outcome = gate(FROZEN / "report.json", *BASELINE)
    assert (outcome.status, "did you mean 'mine'?" in outcome.text) == (1, True)
