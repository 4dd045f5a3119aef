"""The views that models make, against the NumPy code that makes them."""

import numpy as np
import pytest

from opcheck.checks.model_views import model_view


@pytest.mark.parametrize(
    ("name", "whole", "cut"),
    [
        ("cache-prefix", (2, 3, 13, 4), lambda x: x[:, :, :5]),
        ("heads-transposed", (2, 5, 3, 4), lambda x: x.swapaxes(1, 2)),
        ("matrix-transposed", (2, 4, 5), lambda x: x.swapaxes(1, 2)),
        ("fused-slice", (2, 5, 3, 6, 4), lambda x: x[:, :, 1].swapaxes(1, 2)),
        ("fused-slice", (5, 12), lambda x: x[:, 4:8]),
        ("fused-slice", (9,), lambda x: x[3:6]),
    ],
)
def test_strides_and_offset(name, whole, cut):
    part = cut(np.arange(np.prod(whole), dtype=np.int64).reshape(whole))
    view = model_view(part.shape, name)
    assert (view.strides, view.offset) == (tuple(s // 8 for s in part.strides), part.flat[0])


def test_a_kernel_that_walks_one_input_with_the_strides_of_another_fails(project):
    project.write("cases/a.yaml", "{op: swiglu, cases: [{name: a, dims: {...: [2, 3, 4]}}]}")
    project.write(
        "mine.py",
        """
        import numpy as np
        import opcheck

        backend = opcheck.Backend("mine", strided=True)

        @backend.kernel("swiglu")
        def swiglu(gate, up):
            if gate.strides[1:] == up.strides[1:] and up.strides[0] > gate.strides[0] > 0:
                up = np.lib.stride_tricks.as_strided(up, up.shape, gate.strides)
            return gate / (1 + np.exp(-gate)) * up
        """,
    )
    (result,) = project.check("mine.py", dtypes=["float64"], checks=["strides"])
    assert result.status == "fail"
    assert "with up in a cache-prefix layout" in result.message
