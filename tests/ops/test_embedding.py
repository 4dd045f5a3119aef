"""The ops of `opcheck.reference.embedding`."""

import numpy as np
import pytest

from opcheck.reference.embedding import embedding, embedding_bag
from tests.ops.values import close, ragged


def test_embeddings_look_rows_up():
    weight = np.array([[-1.0], [-4.0]])
    assert embedding(weight, np.array([[1, 0]])).tolist() == [[[-4], [-1]]]
    bags = ragged([0, 1, 1, 1], [0, 3, 0, 1, 0], int)
    for mode, first in (("sum", -9), ("mean", -3), ("max", -1)):
        assert embedding_bag(weight, bags, mode).ravel().tolist() == [0, first, 0, -4, 0]


@pytest.mark.parametrize(("tolerance", "status"), [("{}", "pass"), ("{growth: 1}", "fail")])
def test_growth_allows_for_a_row_that_rounds_the_same_way_each_time(project, tolerance, status):
    project.write(
        "cases/bag.yaml",
        f"""
        op: embedding_bag
        cases:
          - name: long
            inputs: {{weight: {{data: [[0.1]]}}, indices: {{lod: {{lengths: [[4000]]}}}}}}
            tolerance: {tolerance}
        """,
    )
    project.write(
        "mine.py",
        """
        import opcheck

        @opcheck.Backend("mine").kernel("embedding_bag")
        def one_by_one(weight, indices):
            return weight[indices.values].cumsum(0)[-1:]
        """,
    )
    (result,) = project.check("mine.py", checks=["output"], dtypes=["float32"])
    assert result.status == status


def test_a_bag_leaves_out_its_padding_and_weighs_its_rows():
    weight, indices = np.array([[1.0], [10], [100]]), ragged([0, 1, 2, 1], [3, 1], int)
    close(embedding_bag(weight, indices, "mean", padding_idx=1), [[50.5], [0]])
    factors = ragged([2, 0, -1, 3], [3, 1])
    close(embedding_bag(weight, indices, "sum", factors), [[-98], [30]])
