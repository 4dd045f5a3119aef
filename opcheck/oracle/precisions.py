"""How coarsely a correct kernel may round. `compute` is what it declares of its products."""

from functools import cache, reduce

from opcheck.cases.case import Case
from opcheck.cases.tensor_dtypes import takes_any_dtype
from opcheck.tensors.dtypes import ANY_FLOAT, FLOATS, NARROW_FLOATS, OPERANDS, Precision


@cache
def output_precision(dtype: str, tested: str, compute: str | None) -> Precision:
    """An output may round in its own dtype and the accumulator's, whatever its inputs are."""
    is_short = tested in ANY_FLOAT and tested != "float64"
    return _coarsest(dtype, "float32" if is_short else None, compute)


def backward_precision(case: Case, tested: str, compute: str | None) -> Precision:
    """A backward pass may round in the dtype under test too, and it reuses the outputs."""
    outputs = {case.output_dtype(key, tested) for key in case.constraints}
    # Where operands are promoted, it computes with each in the dtype that it came in.
    keys = case.input_infos if takes_any_dtype(case.spec) else ()
    operands = {case.input_dtype(key, tested) for key in keys}
    return _coarsest("float32" if tested in NARROW_FLOATS else tested, compute, *outputs, *operands)


@cache
def _coarsest(*stages: str | None) -> Precision:
    rounding = [OPERANDS[each] for each in stages if each in OPERANDS]
    return reduce(Precision.narrowed, rounding, FLOATS["float64"])
