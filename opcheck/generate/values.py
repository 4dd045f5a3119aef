"""From a case to concrete inputs. They depend on the seed, the case's id and the input's name."""

import numpy as np

from opcheck.cases.case import Case
from opcheck.cases.dry_run import draw, scope_of
from opcheck.tensors.dtypes import FLOATS, cast
from opcheck.tensors.ragged import Ragged, Tensor


def generate(case: Case, seed: int, dtype: str) -> dict[str, Tensor]:
    """The inputs by key, rounded to `dtype`. Raises InvalidEntry if `where` cannot be met."""
    spec, lenient = case.spec, bool(case.raises)
    scope = scope_of(spec, case.attrs | case.sizes, case.counts)
    conditions = [] if lenient else spec.where
    inputs: dict[str, Tensor] = {}
    for key, drawn in draw(
        spec, case.id, seed, case.input_infos, scope, conditions, lenient
    ).items():
        values = cast(drawn.values, drawn.info.dtype or (dtype if dtype in FLOATS else "float64"))
        offsets = [np.array(level, dtype=np.int64) for level in drawn.offsets]
        inputs[key] = Ragged(values, offsets) if offsets else values
    return inputs
