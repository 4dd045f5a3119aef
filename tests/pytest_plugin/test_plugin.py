"""`pytest --opcheck`, in a session of its own."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

BACKEND = """
import os, numpy as np, opcheck

backend = opcheck.Backend("mine", dtypes=["float64", "float32"])

@backend.kernel("silu")
def silu(x):
    if x.dtype == np.float32 and os.path.exists("crash"):
        os.abort()
    if os.path.exists("refuse"):
        raise opcheck.Unsupported("not today")
    return x / (1 + np.exp(-x))

backend.kernel("softmax", dtypes=["float32"])(lambda x, axis: np.exp(x))
"""


@pytest.fixture
def session(project):
    project.write("backends/mine.py", BACKEND)
    project.write("cases/silu.yaml", "{op: silu, cases: [name: a, name: b]}")
    project.write("cases/softmax.yaml", "{op: softmax, cases: [name: a]}")
    project.write("pyproject.toml", '[tool.opcheck]\nbackend = ["backends/mine.py"]\njobs = 1')
    project.write("test_own.py", "import os\ndef test_own():\n    os.chdir('/')")

    def run(*words):
        plugins = ["-p", "opcheck.pytest_plugin", "-p", "xdist.plugin", "-p", "pytest_timeout"]
        command = [sys.executable, "-m", "pytest", *plugins, "-q", "-rA", *words]
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        return done.returncode, done.stdout + done.stderr

    return run


def test_a_crash_is_one_failed_test_and_lf_runs_only_the_failures(session, project):
    project.write("crash", "")
    status, text = session("--opcheck", "--junitxml=r.xml")
    assert status == 1 and "2 failed, 2 passed" in text
    assert "PASSED opcheck::silu[mine-float64]" in text and "SIGABRT" in text
    assert "opcheck run cases/softmax.yaml -b backends/mine.py --case softmax/a" in text
    cases = ElementTree.parse("r.xml").iter("testcase")
    assert {case.get("name") for case in cases if case.find("failure") is not None} == {
        "silu[mine-float32]",
        "softmax[mine-float32]",
    }
    (project.folder / "crash").unlink()
    assert "1 failed, 1 passed" in session("--opcheck", "--lf")[1]


def test_selection_under_xdist(session):
    status, text = session("--opcheck-op", "silu", "-k", "float32", "-n", "2")
    assert status == 0 and "1 passed" in text


def test_a_session_that_checked_nothing_fails(session, project):
    project.write("refuse", "")
    status, text = session("--opcheck-op=silu")
    assert status == 1 and "nothing was checked" in text and "not today" in text


def test_a_usage_error_has_no_traceback(session):
    status, text = session("--opcheck-op=sillu")
    assert status == 2 and "did you mean 'silu'" in text and "Traceback" not in text


def test_without_the_flag_it_is_light_and_compare_leaves_the_timeout_alone(session, project):
    project.write(
        "test_own.py",
        """
        import sys, time, pytest

        def test_light():
            assert not {"numpy", "pydantic", "torch"} & set(sys.modules)

        def test_warm():
            import numpy as np, opcheck
            opcheck.compare(np.exp, np.exp, (np.ones(3),))

        @pytest.mark.timeout(0.5)
        def test_hangs():
            import numpy as np, opcheck
            opcheck.compare(np.exp, lambda x: time.sleep(60), (np.ones(3),))
        """,
    )
    _, text = session()
    assert "1 failed, 2 passed" in text and "Timeout" in text
