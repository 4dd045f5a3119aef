import ml_dtypes
import pytest

from opcheck.tensors.dtypes import FLOATS, Precision, numpy_dtype


@pytest.mark.parametrize("dtype", FLOATS)
def test_the_table_of_floats_agrees_with_finfo(dtype):
    info = ml_dtypes.finfo(numpy_dtype(dtype))
    assert FLOATS[dtype] == Precision(info.nmant + 1, info.minexp, float(info.max))
