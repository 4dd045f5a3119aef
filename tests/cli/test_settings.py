"""`[tool.opcheck]` in pyproject.toml."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.runner.twice import write_cases

FROZEN = Path(__file__).parents[1] / "frozen/format1/pyproject.toml"


@pytest.fixture
def parsed(project, command, monkeypatch):
    """The values that a command line gives its command."""

    def parse(line):
        seen = {}
        target = command.get_command(None, line.split()[0])
        monkeypatch.setattr(target, "callback", lambda **values: seen.update(values))
        done = CliRunner().invoke(command, line.split())
        assert done.exit_code == 0, done.output
        return seen

    return parse


def test_the_frozen_sample_from_a_folder_below_it(project, parsed, monkeypatch):
    shutil.copy(FROZEN, project.folder)
    monkeypatch.chdir(project.write("kernels/pyproject.toml", "[not for opcheck").parent)
    assert parsed("run").items() >= {
        "paths": ("../conformance/cases",),
        "specs": ("../conformance/specs",),
        "backends": ("mine.py", "cpu"),
        "dtypes": ["float32", "bfloat16"],
        "checks": ("output",),
        "deep": True,
        "seed": 7,
        "jobs": 2,
        "timeout": 30,
        "max_elements": 1_000_000,
        "json_file": Path("../build/opcheck.json"),
        "junit": Path("../build/opcheck.xml"),
        "baseline": Path("../conformance/baseline.yaml"),
        "strict": True,
    }.items()  # fmt: skip
    assert parsed("scan").items() >= {"examples": 100, "deep": False, "junit": None}.items()
    assert parsed("audit").items() >= {"min_score": 90, "deep": True, "json_file": None}.items()
    assert parsed("report a.json").items() >= {"strict": True, "json_file": None}.items()
    assert parsed("validate")["paths"] == (Path("../conformance/cases"),)


def test_the_command_line_wins(project, parsed):
    shutil.copy(FROZEN, project.folder)
    values = parsed("run a.yaml -b cuda --seed 0 --no-deep --no-baseline --no-dtype")
    wanted = {"paths": ("a.yaml",), "backends": ("cuda",), "seed": 0, "deep": False}
    assert values.items() >= (wanted | {"baseline": None, "dtypes": [], "strict": True}).items()


def test_an_op_typed_for_scan_replaces_those_of_the_settings(project, parsed):
    project.write("pyproject.toml", "[tool.opcheck]\nops = 'lstm'")
    assert [parsed(line)["ops"] for line in ("scan", "scan row_conv")] == [("lstm",), ()]


def test_a_setting_of_one_command_is_not_taken_for_a_flag_of_another(project, parsed):
    project.write("pyproject.toml", "[tool.opcheck]\nmarkdown = 'summary.md'")
    assert parsed("show lstm")["markdown"] is False


def test_a_file_as_windows_saves_it(project, parsed):
    Path("pyproject.toml").write_bytes(
        b"\xef\xbb\xbf[tool.opcheck]\r\nin_process = true\r\nk = 'a'\r\n"
    )
    assert parsed("run").items() >= {"in_process": True, "keyword": "a"}.items()


def test_the_search_ends_at_the_top_of_the_repository(project, parsed, monkeypatch):
    project.write("pyproject.toml", "[tool.opcheck]\nseed = 3")
    monkeypatch.chdir(project.write("inner/.git", "").parent)
    assert parsed("run")["seed"] == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("bakend = 'cpu'", "pyproject.toml:2: unknown setting 'bakend'; did you mean 'backend'?"),
        ("deep = 'yes'", "deep takes true or false"),
        ("jobs = true", "jobs takes a whole number"),
        ("seed = 1.5", "seed takes a whole number"),
        ("jobs = 0", "jobs: 0 is not in the range"),
        ("json = ['a', 'b']", "json takes text"),
        ("json = ''", "json is empty"),
        ("backend = [1]", "backend takes text in quotes, or a list"),
        ("check = 'ouput'", "did you mean 'output'?"),
        ("dtype = 'float'", "write one of those"),
        ("shard = '3/2'", "from 1 to N"),
        ("examples = 'many'", "examples takes a whole number"),
        ("op = 'a'\nops = 'b'", "pyproject.toml:3: op and ops are the same setting"),
        ("update-baseline = true", "no run could fail"),
        ("[tool.opcheck.scan]\nshard = '1/2'", "pyproject.toml:3: unknown setting 'shard'"),
        ("[tool.opcheck.scna]", "pyproject.toml:2: unknown setting 'scna'"),
        ("deep = True", "not valid TOML"),
    ],
)
def test_a_mistake_is_refused(project, command, line, words):
    project.write("pyproject.toml", f"[tool.opcheck]\n{line}\n")
    done = CliRunner().invoke(command, ["run", "-b", "unused.py"])
    assert (done.exit_code, words in done.output) == (2, True), done.output
    assert CliRunner().invoke(command, ["run", "--help"]).exit_code == 0


def test_a_run_from_the_settings_alone(twice, command, monkeypatch):
    write_cases(twice, "nothing")
    settings = "backend = 'mine.py'\npaths = 'cases'\nspecs = 'specs'\njson = 'out.json'"
    twice.write("pyproject.toml", f"[tool.opcheck]\nin-process = true\n{settings}")
    monkeypatch.chdir(twice.write("elsewhere/file", "").parent)
    assert CliRunner().invoke(command, ["run"]).exit_code == 0
    assert '"pass"' in (twice.folder / "out.json").read_text()
