"""An op's files can be guessed from the name of its reference's module."""

import re
from pathlib import Path

import pytest

from opcheck import backends
from opcheck.bundle import BUNDLED

BACKENDS = Path(backends.__file__).parent
FAMILIES = {
    path.stem: found[1]
    for path in (BUNDLED / "specs").glob("*.yaml")
    if (found := re.search(r"reference: opcheck\.reference\.(\w+):", path.read_text()))
}


@pytest.mark.parametrize("folder", ["kernels", "faults"])
def test_an_op_is_in_the_file_named_like_its_reference(folder):
    places = [
        (op, path)
        for path in BACKENDS.glob(f"*/{folder}/*.py")
        for op in re.findall(r'(?:kernel|register|known_fault)\(\s*"(\w+)"', path.read_text())
    ]
    assert len(places) > 40
    assert [(op, path) for op, path in places if path.stem != FAMILIES[op]] == []
