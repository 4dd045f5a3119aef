"""The `strides` and `offset` that a case writes on a tensor."""

import numpy as np

from opcheck.cases.parsed_input import ParsedInput
from opcheck.formats.arrays import filled
from opcheck.formats.model import invalid
from opcheck.tensors.view import View, packed_strides

_MAX_SPAN = 2**33  # elements; the gaps of so wide a view take address space, but no memory


def written_view(parsed: ParsedInput, shape: tuple[int, ...]) -> View | None:
    """Raises InvalidEntry."""
    entry = parsed.entry
    if entry.strides is None and not entry.offset:
        return None
    place = (*parsed.place, "offset" if entry.strides is None else "strides")
    view = View(
        tuple(packed_strides(shape) if entry.strides is None else entry.strides), entry.offset
    )
    if entry.raw:
        raise invalid(place, "a `raw` tensor is a plain array; remove `raw`, or the layout")
    if len(view.strides) != len(shape):
        text = f"it has {len(view.strides)} stride(s), but the shape is {list(shape)}"
        raise invalid(place, f"{text}; write one per axis")
    if (span := view.span(shape)) > _MAX_SPAN:
        text = f"the view spans {span:,} elements, over the limit of {_MAX_SPAN:,}"
        raise invalid(place, f"{text}; strides and offset count elements, not bytes")
    if parsed.values is not None and view.may_overlap(shape):
        values = filled(parsed.values, shape)
        if not np.array_equal(values, values.ravel()[view.shared(shape)], equal_nan=True):
            text = "they put elements with different values in one place"
            raise invalid(place, f"{text}; make those values equal, or change the strides")
    return view
