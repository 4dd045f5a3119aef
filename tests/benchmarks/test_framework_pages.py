import importlib.util
import json

import pytest

from benchmarks import framework_pages as pages
from opcheck.interface.known_faults import KINDS

STALE = "run `python -m benchmarks.framework_pages`"


def require(name):
    if not importlib.util.find_spec(name):
        pytest.skip(f"needs {name}")


@pytest.mark.parametrize("name", pages.SUPPORT_TABLES)
def test_a_support_table_is_current(name):
    require(name)
    text = pages.with_support_table(name)
    assert "| `softmax` | `" in text
    assert "` |  | " not in text.replace("` |  | float", ""), "a kernel lacks `calls`"
    assert text == pages.support_page(name).read_text(), STALE


@pytest.mark.parametrize("name", pages.PAGES)
def test_a_page_of_known_faults_is_current(name):
    require("jax" if name == "jax" else "numpy")
    faults = pages.faults_of(name)
    assert all(fault.kind in KINDS and fault.versions for fault in faults)
    assert all(fault.evidence for fault in faults if fault.kind != "bug")
    cases = json.loads(pages.CASES.read_text()).get(name, {})
    assert cases.keys() <= {fault.reason for fault in faults}
    assert pages.known_faults_text(name) == pages.faults_page(name).read_text(), STALE


def test_prose_stays_out_of_a_reproducers_code():
    assert pages.split_docstring("\n    f(1)\n    ") == ("", "f(1)")
    assert pages.split_docstring("Why.\n\n    f(1)\n    ") == ("Why.", "f(1)")
