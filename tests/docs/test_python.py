"""The page on Python runs, and the Triton example finds the faults that its README names."""

import json
import os
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# One process for all faults, since the interpreter must be chosen before triton is imported.
SCRIPT = """
import json, os, sys, opcheck
from triton_kernel import rms_norm, test_rms_norm as example

def failed(fault, **options):
    os.environ["FAULT"] = fault
    call = rms_norm.rms_norm, example.llama_rms_norm, example.arguments(), {"eps": 1e-6}
    report = opcheck.compare(*call, raise_exception=False, **options)
    return sorted({r.check for r in report.results if r.status in ("fail", "error")})

example.test_on_one_size()
edges = {"shapes": ["N D", "D"], "k": "N=9", "checks": ["output", "grad"]}
faults = ("none", *rms_norm.FAULTS)
print(json.dumps({each: [failed(each), failed(each, **edges)] for each in faults}))
"""


def test_the_examples_of_the_page_run(project):
    scope = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S):
        exec(code, scope)
    assert "grad" in Path("report.html").read_text()


@pytest.mark.skipif(not find_spec("triton"), reason="triton is not installed")
def test_the_triton_example():
    environment = os.environ | {"TRITON_INTERPRET": "1", "CUDA_VISIBLE_DEVICES": ""}
    command = [sys.executable, "-c", SCRIPT]
    found = json.loads(subprocess.check_output(command, cwd=ROOT / "examples", env=environment))
    section = (ROOT / "examples/README.md").read_text().split("## A Triton")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `([a-z_]+)` \|(.*)\| `(\w+)` \|$", section, re.M)
    assert found.pop("none") == [[], []]
    assert {fault for fault, _, _ in rows} == found.keys()
    for fault, text, check in rows:
        on_args, on_edges = found[fault]
        assert (not on_args and check in on_edges) if "edge sizes" in text else check in on_args
