import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.backends.reproducers import IMPORTS, differences

ROOT = Path(__file__).parents[2]


def has_avx512():
    return importlib.import_module("torch").backends.cpu.get_cpu_capability() == "AVX512"


@pytest.mark.parametrize("backend", IMPORTS)
def test_each_fault_is_shown_by_lines_that_run_without_opcheck(backend, tmp_path):
    is_torch = backend.startswith("cpu")
    if not importlib.util.find_spec("torch" if is_torch else backend):
        pytest.skip(f"needs {backend}")
    if is_torch and not has_avx512():
        pytest.skip("several of torch's faults need AVX-512")
    if backend == "cpu-compiled" and not shutil.which("g++"):
        pytest.skip("needs a C++ compiler")
    command = [sys.executable, "-m", "tests.backends.reproducers", backend]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=environment)
    if "another version" in done.stdout:
        pytest.skip("the faults are listed for other versions")
    assert re.search(r"^ran [1-9]", done.stdout, re.M), done.stderr
    assert "DIFFERS" not in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("line", "is_true"),
    [
        ("[0.3333, float('nan')]  # 0.333, NaN; right: 1, 2", True),
        ("[0.3343, 1]  # 0.333 first", False),
        ("[1, 2]  # 1", False),
        ("1 / 0  # ZeroDivisionError", True),
        ("1 / 1  # ZeroDivisionError", False),
        ("1 / 0  # no error", False),
    ],
)
def test_a_line_is_held_to_its_comment(line, is_true):
    assert (not list(differences(line, {}))) == is_true
