"""The bundled suite itself. `opcheck run` tries every dtype; here each case runs in one."""

import json
import zlib
from pathlib import Path

import pytest

from opcheck.bundle import BUNDLED, read_whole
from opcheck.generate.values import generate
from opcheck.results import FAILURES, Selection
from opcheck.runner import run
from opcheck.runner.pool import LocalPool
from opcheck.tensors.ragged import offsets_of, values_of

OPS = sorted(path.stem for path in (BUNDLED / "specs").glob("*.yaml"))
RELEASED = json.loads((Path(__file__).parent / "frozen/format1/default_cases.json").read_text())
PARTS = 4


def test_every_op_has_cases_with_edges():
    assert set(OPS) >= RELEASED.keys()
    for op in OPS:
        assert read_whole(BUNDLED / "cases" / f"{op}.yaml", "cases").data["edges"]


def one_dtype(case, met):
    """By the case's id. One slow or sampled case in eight is enough, if its op meets each dtype."""
    turn, usable = zlib.crc32(case.id.encode()), case.dtypes[: case.max_dtypes or None]
    chosen = [each for each in usable if not case.raises and (case.spec.op, each) not in met]
    if not chosen and not (case.max_dtypes and turn % 8):
        chosen = [usable[turn % len(usable)]]
    met.update((case.spec.op, each) for each in chosen if not case.raises)
    return chosen


def digest(case):
    """Of its id and its values."""
    found = zlib.crc32(case.id.encode())
    for tensor in generate(case, 0, "float32").values():
        for array in (values_of(tensor), *offsets_of(tensor)):
            found = zlib.crc32(array.tobytes(), found)
    return f"{found:08x}"


@pytest.mark.parametrize("part", range(PARTS))
def test_cpu_conforms_and_released_cases_are_unchanged(project, monkeypatch, part):
    ops, cases, met = OPS[part::PARTS], [], set()
    monkeypatch.setattr(run, "dtypes_of", lambda c, _: cases.append(c) or one_dtype(c, met))
    report = run.run(run.Request(Selection(ops=ops), ["cpu"]), LocalPool(1))
    assert report.complete
    assert not [r for r in report.results if r.status in (*FAILURES, "unsupported")]
    passed = [r for r in report.results if r.status == "pass"]
    wanted = {(case.spec.op, dtype) for case in cases for dtype in case.spec.dtypes}
    assert {(r.op, r.dtype) for r in passed if r.check == "output"} == wanted
    known = {op for op in ops if (BUNDLED / "cases" / "known" / f"{op}.yaml").exists()}
    assert {r.op for r in passed if r.check == "reference"} >= known

    for op in RELEASED.keys() & ops:
        now = {digest(case) for case in cases if case.spec.op == op and not case.max_dtypes}
        assert set(RELEASED[op].split()) <= now, f"a released case of {op} is gone or has changed"
