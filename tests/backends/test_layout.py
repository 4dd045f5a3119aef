"""An op's files can be guessed from the name of its reference's module."""

import re
from pathlib import Path

import pytest

from opcheck import backends
from opcheck.spec.registry import Specs

BACKENDS = Path(backends.__file__).parent
SPECS = Specs()


@pytest.mark.parametrize("folder", ["kernels", "faults"])
def test_an_op_is_in_the_file_named_like_its_reference(folder):
    places = [
        (op, path)
        for path in BACKENDS.glob(f"*/{folder}/*.py")
        for op in re.findall(r'(?:kernel|register|known_fault)\(\s*"(\w+)"', path.read_text())
    ]
    assert len(places) > 40
    assert [(op, path) for op, path in places if path.stem != SPECS.family(op)] == []
