"""An export of format 1 with its replies, as a user has stored it, still verifies."""

import json
import shutil
from pathlib import Path

import pytest

from opcheck.exchange.request import CallRequest

FROZEN = Path(__file__).parents[1] / "frozen" / "protocol1"


@pytest.fixture
def frozen(exchange):
    shutil.rmtree("cases")
    shutil.copytree(FROZEN, ".", dirs_exist_ok=True)
    return exchange


def test_the_stored_replies_pass(frozen):
    report = frozen.verify()
    assert report.complete
    assert {(r.case, r.check, r.status) for r in report.results if r.status != "unsupported"} == {
        ("dense", "error", "pass"),
        *(("pair", check, "pass") for check in ("output", "grad", "repeat")),
    }


def test_a_runner_of_that_time_is_still_asked_in_the_same_words(frozen):
    stored = [CallRequest.read(call) for call in Path("job/calls").iterdir()]
    selection = json.loads(Path("job/export.json").read_text())["selection"]
    shutil.copytree("job/cases", "cases")
    shutil.rmtree("job")
    today = {each.digest: each for each in map(CallRequest.read, frozen.export(**selection))}
    assert len(stored) == 9
    for request in stored:
        assert request.header.items() <= today[request.digest].header.items()
