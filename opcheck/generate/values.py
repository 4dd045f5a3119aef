"""From a case to concrete inputs. They depend on the seed, the case's id and the input's name."""

from dataclasses import replace

import numpy as np

from opcheck.cases.case import Case, InputInfo
from opcheck.cases.dry_run import draw, scope_of
from opcheck.tensors.dtypes import FLOATS, cast, fitted
from opcheck.tensors.ragged import Ragged, Tensor


def generate(case: Case, seed: int, dtype: str) -> dict[str, Tensor]:
    """The inputs by key, rounded to `dtype`. Raises InvalidEntry if `where` cannot be met."""
    spec, lenient = case.spec, bool(case.raises)
    scope = scope_of(spec, case.attrs | case.sizes, case.counts)
    conditions = [] if lenient else spec.where
    infos = {key: _under(dtype, info, case) for key, info in case.input_infos.items()}
    inputs: dict[str, Tensor] = {}
    for key, drawn in draw(spec, case.id, seed, infos, scope, conditions, lenient).items():
        rounded = fitted if drawn.info.written is None else cast
        values = rounded(
            drawn.values, drawn.info.dtype or (dtype if dtype in FLOATS else "float64")
        )
        offsets = [np.array(level, dtype=np.int64) for level in drawn.offsets]
        inputs[key] = Ragged(values, offsets) if offsets else values
    return inputs


def _under(dtype: str, info: InputInfo, case: Case) -> InputInfo:
    """All usual floats round the same draw. Any other dtype under test has values of its own."""
    # An invalid call may give fractions to an op of one integer dtype.
    is_misfit = case.raises and len(case.spec.dtypes) == 1 and info.written is not None
    if info.dtype is not None or dtype in FLOATS or is_misfit:
        return info
    return replace(info, dtype=dtype, is_flexible=True, is_tested=True)
