"""`opcheck record`, and what importing opcheck costs."""

import json
import subprocess
import sys

import pytest

from opcheck.record.script import record_script


def test_a_script_runs_as_python_runs_it(project):
    project.write("sub/beside.py", "")
    project.write(
        "sub/train.py",
        """
        import gc, os, signal, sys
        import beside
        print("seen", __name__, __file__, sys.argv, sys.path[0], gc.get_threshold(),
              signal.getsignal(signal.SIGTERM), os.environ.get("OPENBLAS_NUM_THREADS"))
        os.chdir("sub")
        if "torch" in sys.modules:
            sys.modules["torch"].ones(3).exp()
        sys.exit(7)
        """,
    )
    words = ["sub/train.py", "--out", "x", "--help", "--values", "run"]
    plain = subprocess.run([sys.executable, *words], capture_output=True, text=True)
    outcome = project.cli("record", "--out", "cases/m", *words)
    assert outcome.status == plain.returncode == 7
    assert outcome.text.startswith(plain.stdout)
    assert json.loads((project.folder / "cases/m/coverage.json").read_text())["covered"] == 1


@pytest.mark.parametrize(
    ("source", "status", "said"),
    [
        ("import torch; torch.ones(3).exp()", 0, "1 of 1 calls"),
        ("import torch; torch.ones(3).exp(); raise SystemExit", 0, "1 of 1 calls"),
        ("import torch; torch.ones(3).exp(); 1 / 0", 1, "ZeroDivisionError"),
        ("raise SystemExit('no data')", 1, "no data"),
        ("def", 1, "SyntaxError"),
        ("pass", 2, "NOTHING WAS RECORDED"),
    ],
)
def test_the_exit_status(project, monkeypatch, capsys, source, status, said):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "excepthook", sys.__excepthook__)
    project.write("train.py", source)
    assert record_script(project.folder / "out", False, "train.py", []) == status
    printed = "".join(capsys.readouterr())
    assert said in printed and "script.py" not in printed


def test_importing_opcheck_stays_light_and_record_stays_a_function():
    code = (
        "import sys, opcheck; assert not {'torch', 'numpy'} & {*sys.modules};"
        "from opcheck.record.coverage import Coverage; assert 'record' not in vars(opcheck)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
