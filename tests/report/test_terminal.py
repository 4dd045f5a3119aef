import io
import re
import subprocess
import sys
from pathlib import Path

import pytest

from opcheck.baseline.gate import judge
from opcheck.report import progress as progress_module
from opcheck.report.progress import progress
from opcheck.report.rerun import rerun
from opcheck.report.terminal import terminal_text
from opcheck.results import BackendInfo, Mismatch
from tests.baseline.runs import gate, result, run

LONG = "edge[D=9,gate_activation=identity,is_reverse=true,values=large,x=empty_first]"


def wrong(case, rows, **fields):
    mismatch = Mismatch(tensor="out", shape=[rows, 8], index=[2, 0], wrong=1)
    return result(case, "fail", message=f"out[2, 0] of {rows}", mismatch=mismatch, **fields)


def test_the_table_then_the_failures_then_the_totals():
    report = run(
        result("fine", grade="tight"),
        result("rough", grade="standard"),
        wrong("large", 90),
        wrong("small", 7),
        wrong("small", 7, dtype="float16"),
        result("big", "crash", message="died of SIGSEGV", log="launching\n"),
        result(op="shift", status="xfail", known="drops the bias"),
        backends=[BackendInfo(name="mine", device="cpu", source="k.py", versions={"cc": "12"})],
        seconds=1.23,
    )
    assert gate(report).text == (
        "op      mine\n"
        "scale   2 pass (1 standard), 3 fail, 1 crash\n"
        "shift   1 xfail\n"
        "\n"
        "mine  device cpu; cc 12; grades: 1 tight, 1 standard\n"
        "\n"
        "xfail  shift on mine (1): drops the bias\n"
        "\n"
        "CRASH  scale/big  mine  float32  output\n"
        "  died of SIGSEGV\n"
        "  | launching\n"
        "  rerun  opcheck run -b k.py --case scale/big --dtype float32 --check output\n"
        "\n"
        "FAIL  scale/small  mine  float32  output  and 2 more like it\n"
        "  out[2, 0] of 7\n"
        "  in 2 cases; float32, float16\n"
        "  rerun  opcheck run -b k.py --case scale/small --dtype float32 --check output\n"
        "\n"
        "To get a failing case's inputs as files, for a bug report:\n"
        "  opcheck export DIR --case scale/big --dtype float32\n"
        "\n"
        "FAILED  2 pass, 3 fail, 1 crash, 1 xfail in 1.2 s\n"
    )


def test_the_devices_shown_are_those_that_results_came_from():
    results = [result("a", device="cuda:1"), result("b", device="cuda:0")]
    report = run(*results, backends=[BackendInfo(name="mine", device="cuda")])
    assert "mine  device cuda:0, cuda:1\n" in gate(report).text


def test_a_long_line_of_figures_breaks_between_them():
    figures = "got -1.06   want 0.006472   error 1.1e+00   allowed 9.1e-07   (20 of 40 elements)"
    text = gate(run(result(status="fail", message=figures))).text
    assert "allowed 9.1e-07\n    (20 of 40 elements)\n" in text


def test_other_exceptions_are_other_entries():
    messages = ["IndexError: row 7 of [7, 8]", "IndexError: row 12 of [12]", "KeyError: 'relu'"]
    text = gate(run(*(result(str(i), "error", message=m) for i, m in enumerate(messages)))).text
    assert (text.count("ERROR"), text.count("and 1 more like it")) == (2, 1)


def test_ops_that_no_backend_has_share_a_row():
    lacking = [result(op=f"op{i}", status="unsupported", message="packed only") for i in range(47)]
    lines = gate(run(result(), *lacking)).text.splitlines()
    assert lines[1:3] == ["scale          1 pass", "47 other ops   47 unsupported"]
    assert len(lines) < 10
    assert gate(run(result(), *lacking), "--strict").text.count("UNSUPPORTED") == 1


def test_many_backends_fit_80_columns_and_a_command_is_never_broken():
    statuses = ("pass", "fail", "inconclusive", "unsupported")
    results = [
        result(LONG[:40] + status, status, op="scaled_dot_product_attention", backend=f"kernels{i}")
        for status in statuses
        for i in range(7)
    ]
    lines = gate(run(*results)).text.splitlines()
    commands = [line for line in lines if "rerun" in line]
    assert [line.endswith("--check output") for line in commands] == [True] * 7
    assert max(len(line) for line in lines if "opcheck " not in line) <= 80
    assert sum(line.count("1 inconclusive") for line in lines) == 7


def test_a_flood_from_one_op_does_not_push_out_another():
    flood = [result(str(i), "error", message="x" * i) for i in range(1, 250)]
    text = gate(run(*flood, result(op="zero", status="fail", message="the last op"))).text
    assert "the last op" in text
    assert "Only 30 of 250 entries" in text
    assert len(text.splitlines()) < 400


def test_colour_only_on_a_terminal():
    report = run(result(status="fail"))
    assert "\x1b" not in gate(report).text
    assert "\x1b[1;31mFAILED" in gate(report, env={"FORCE_COLOR": "1", "TERM": "xterm"}).text


def test_a_stream_that_cannot_encode_a_name_gets_escapes():
    assert r"scale/\u540d" in gate(run(result("名", "fail")), charset="ascii").text


@pytest.mark.parametrize("case", [LONG, "it's $(x) `y` *", "a\nb\x1b[0m'\\\u202e名"])
def test_the_shell_gives_back_the_words_of_a_rerun(case):
    failure = result(case, "timeout", file="my cases/a.yaml", deep=True)
    report = run(
        failure, seed=3, timeout=2.5, max_elements=9, select={"specs": ["my specs"], "tight": True}
    )
    script = 'opcheck() { printf "%s\\0" "$@"; }; ' + rerun(failure, report)
    words = subprocess.check_output(["bash", "-c", script]).decode().split("\0")[:-1]
    assert words == [
        *("run", "my cases/a.yaml", "-b", "mine.py", "--specs", "my specs"),
        *("--case", f"scale/{case}", "--dtype", "float32", "--check", "output"),
        *("--seed", "3", "--max-elements", "9", "--deep"),
        *("--timeout", "2.5", "--tight"),
    ]


def test_progress_in_a_log_is_a_line_a_minute(monkeypatch, capsys):
    clock = [0]
    monkeypatch.setattr(progress_module, "monotonic", lambda: clock[0])
    with progress(130) as advance:
        for _ in range(130):
            clock[0] += 1
            advance()
    assert capsys.readouterr() == ("", "60/130 cases\n120/130 cases\n")


def test_progress_names_a_slow_case_at_once_and_then_every_minute(monkeypatch, capsys):
    clock = [0]
    monkeypatch.setattr(progress_module, "monotonic", lambda: clock[0])
    with progress(2) as advance:
        for clock[0] in range(100):
            advance(0, [("quick", 1), ("later", clock[0] - 30), ("softmax/huge", clock[0])])
    assert capsys.readouterr().err.splitlines() == [
        "0/2 cases; working on softmax/huge (10 s)",
        "0/2 cases; working on softmax/huge (70 s) and 1 more",
    ]


def test_progress_on_a_terminal_is_a_bar(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress(8, "[examples]") as advance:
        advance(3)
    assert "3/8" in sys.stderr.getvalue()
    assert "[examples]" in sys.stderr.getvalue()


def test_what_a_backend_never_claimed_is_named_once_and_not_counted():
    lacking = [
        *(
            result(op=f"op{i}", status="unsupported", message=f"no kernel for op{i}")
            for i in (1, 2, 3)
        ),
        result(dtype="float16", status="unsupported", message="no kernel in float16"),
    ]
    report = run(result(), result("b", "unsupported", message="packed only"), *lacking)
    outcome = gate(report)
    assert outcome.text == (
        "op      mine\n"
        "scale   1 pass, 1 unsupported\n"
        "\n"
        "mine  no kernel for 3 ops, or for scale in float16\n"
        "\n"
        "unsupported  scale on mine (1): packed only\n"
        "\n"
        "PASSED  1 pass, 1 unsupported\n"
    )
    assert outcome.record["summary"]["unsupported"] == 5
    assert "FAILED  1 pass, 5 unsupported" in gate(report, "--strict").text


def test_many_ops_are_grouped_by_family_and_only_those_that_need_attention_are_listed():
    families = {f"op{i}": "unary" if i < 10 else "norms" for i in range(20)} | {"rope": "rope"}
    statuses = {"op3": "fail", "op4": "inconclusive", "op12": "xfail"}
    report = run(
        *(result(op=op, status=statuses.get(op, "pass")) for op in families), families=families
    )
    assert gate(report, "--markdown", "r.md").text.splitlines()[:7] == [
        "family, op       mine",
        "norms (10 ops)   9 pass, 1 xfail",
        "rope             1 pass",
        "unary (10 ops)   8 pass, 1 fail, 1 inconclusive",
        "  op3            1 fail",
        "  op4            1 inconclusive",
        "",
    ]
    rows = re.findall(r"^\| \S*`(\w+)", Path("r.md").read_text(), re.M)
    assert rows == ["unary", "op3", "op4", "norms", "rope"]


def test_a_long_run_names_what_needs_attention_and_sums_up_the_rest():
    families = {f"op{i:02}": f"family{i // 2}" for i in range(30)}
    results = [result(op=op) for op in families]
    results[0] = result(op="op00", status="inconclusive", message="too coarse")
    known = [result("b", "xfail", op=op, known=op, known_kind="bug") for op in [*families][2:9]]
    backends = [BackendInfo(name="mine", declared=dict.fromkeys(families, "mixed"))]
    report = run(*results, *known, families=families, backends=backends)
    assert gate(report, "--html", "r.html").text == (
        "family, op                   mine\n"
        "family0 (2 ops)              1 pass, 1 inconclusive\n"
        "  op00                       1 inconclusive\n"
        "14 other families (28 ops)   28 pass, 7 xfail\n"
        "\n"
        "mine  30 ops declare (mixed)\n"
        "\n"
        "xfail  7 ops on mine (7): (bug) op02, op03, op04, op05, op06, op07, op08\n"
        "xfail  --op OP or --html FILE shows the reasons\n"
        "inconclusive  op00 on mine (1): too coarse\n"
        "\n"
        "PASSED  29 pass, 1 inconclusive, 7 xfail\n"
    )
    assert "op28, op29 declare (mixed)" in Path("r.html").read_text()


def test_the_report_as_a_string_is_what_the_command_prints():
    report = run(result(status="fail", message="[bold]out[0]"), complete=False)
    assert terminal_text(judge(report), width=80) == gate(report).text
