"""opcheck as it is installed."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = ["run", "--op", "sequence_reverse", "-k", "/paddle", "--dtype", "float32", "-j", "1"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A fresh repository with the files that are needed to build."""
    clone = tmp_path_factory.mktemp("repository")
    for name in ("opcheck", "specs", "cases"):
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, clone)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "test"]):
        subprocess.run(["git", *command], cwd=clone, check=True)
    return clone


def install(folder, requirement):
    """Into a new environment, which borrows its dependencies from this one but not opcheck."""
    venv.create(folder)
    (packages,) = folder.glob("lib/*/site-packages")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-compile", "--target", packages, requirement], check=True)
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "python"


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_the_bundled_suite_runs_from_any_folder(kind, repository, tmp_path):
    requirement = f"git+{repository.as_uri()}"
    if kind == "wheel":
        build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path]
        subprocess.run([*build, repository], check=True, capture_output=True)
        (requirement,) = tmp_path.glob("*.whl")
    python = install(tmp_path / "environment", requirement)
    where = "from opcheck.suite import BUNDLED; print(BUNDLED)"
    found = subprocess.check_output([python, "-c", where], cwd=tmp_path, text=True)
    assert Path(found.strip()).is_relative_to(tmp_path / "environment")
    subprocess.run([python, "-m", "opcheck", *SAMPLE, "--json", "r.json"], cwd=tmp_path, check=True)
    results = json.loads((tmp_path / "r.json").read_text())["results"]
    assert {(r["backend"], r["status"]) for r in results} == {
        ("cpu", "pass"),
        ("reference", "pass"),
    }


def test_the_installation_under_test_finds_its_suite_from_any_folder(project):
    outcome = project.cli(*SAMPLE)
    assert outcome.status == 0
    assert outcome.results(backend="cpu", check="grad", status="pass")
