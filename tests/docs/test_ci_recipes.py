"""The recipes for CI services."""

import re
import shlex
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/ci.md").read_text()
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
FIRST_ON_NODE_24 = {"checkout": 5, "setup-python": 6, "upload-artifact": 6, "download-artifact": 7}


def test_no_action_runs_on_node_20():
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", PAGE)
    assert used
    assert [name for name, major in used if int(major) < FIRST_ON_NODE_24[name]] == []


def test_every_job_pins_the_tested_torch_before_it_installs_opcheck():
    (pin,) = (each for each in PROJECT["optional-dependencies"]["dev"] if "torch" in each)
    recipes = [code for code in re.findall(r"```yaml\n(.*?)```", PAGE, re.S) if "pip" in code]
    assert len(recipes) == 4
    for code in recipes:
        assert yaml.safe_load(code)
        installs = re.findall(r'pip install ("git|\S+)', code)
        assert installs == [pin, '"git'] * (len(installs) // 2)


def test_the_install_line_that_keeps_torch_has_every_other_dependency():
    line = re.search(r"--no-deps.*?\npip install (.*?)```", PAGE, re.S)[1].replace("\\\n", "")
    assert shlex.split(line) == [d for d in PROJECT["dependencies"] if not d.startswith("torch")]
