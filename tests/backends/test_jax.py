import importlib.util
import subprocess
import sys

import pytest

needs_jax = pytest.mark.skipif(not importlib.util.find_spec("jax"), reason="needs the jax extra")


def python(source, *arguments):
    command = [sys.executable, "-c", source, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def test_a_missing_jax_gives_the_command_that_installs_it():
    source = "import sys; sys.modules['jax'] = None; from opcheck.cli.main import main; main()"
    done = python(source, "run", "-b", "jax", "--op", "silu", "--in-process")
    assert done.returncode == 2
    assert "pip install '.[jax]'" in " ".join((done.stdout + done.stderr).split())


@needs_jax
def test_the_backend_imports_no_torch():
    done = python("import sys, opcheck.backends.jax.backend; print('torch' in sys.modules)")
    assert done.stdout.strip() == "False", done.stderr


@needs_jax
def test_a_sample_conforms_with_gradients(project):
    sample = {
        "avg_pool2d": "attrs: {kernel: [3, 3], stride: [2, 2], padding: [1, 1], ceil_mode: true}",
        "grouped_matmul": "inputs: {x: {lod: {lengths: [[2, 0, 3]]}}}",
        "layer_norm": "inputs: {weight: {}, bias: {}}",
        "sequence_pool": "attrs: {pool: mean}, inputs: {x: {lod: {lengths: [[2, 1], [2, 0, 3]]}}}",
        "topk": "attrs: {k: 2}",
    }
    for op, text in sample.items():
        project.write(f"cases/{op}.yaml", f"{{op: {op}, cases: [{{name: c, {text}}}]}}")
    outcome = project.cli("run", "-b", "jax", "-j", 1, "--dtype", "float64", "--strict")
    assert outcome.status == 0, outcome.text
    assert {result["op"] for result in outcome.results(check="grad", status="pass")} == set(sample)


@needs_jax
def test_bundled_cases_meet_the_nan_that_max_drops(project):
    narrowing = ["-k", "reduce_max/nan_first", "--dtype", "float32", "--check", "output"]
    outcome = project.cli("run", "-b", "jax", "-j", 1, "--deep", *narrowing)
    assert outcome.status == 0, outcome.text
    statuses = {result["case"]: result["status"] for result in outcome.results()}
    assert statuses["nan_first[...=[4095]]"] == "pass"
    assert statuses["nan_first[...=[4097]]"] == statuses["nan_first[...=[64,64]]"] == "xfail"


@needs_jax
def test_only_the_fast_form_of_standardize_cancels(project):
    narrowing = ["-k", "group_norm/large_mean_of_four", "--dtype", "float32", "--check", "output"]
    outcome = project.cli("run", "-b", "jax", "-j", 1, "--deep", *narrowing)
    statuses = {result["form"]: result["status"] for result in outcome.results()}
    assert statuses == {"fast": "xfail", "stable": "pass"}, outcome.text
