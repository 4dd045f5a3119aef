import pytest

pytest.importorskip("onnx")

from benchmarks.onnx_nodes.survey import survey


def test_the_references_give_onnxs_answers(tmp_path):
    found = survey(tmp_path)
    assert [(each.id, each.status, each.message) for each in found.untraced] == []
    assert len({each.op for each in found.results if each.backend == "reference"}) > 110
