"""Cases whose elements lie more than 2^31 apart, where a 32-bit offset wraps."""

from collections.abc import Iterator
from dataclasses import replace

from opcheck.cases.case import Case
from opcheck.generate.sized_case import Builder, SizeRequest
from opcheck.tensors.view import View, packed_strides

_ALIGNMENT = 256


def far_offset_cases(builder: Builder) -> Iterator[Case]:
    """One for each axis of each float input. Its stride fits 32 bits, but not times its index."""
    axes = builder.axes
    sizes = axes.each(4) | {a: 16 for a in axes.all if not a.depth and max(a.model) >= 16}
    dtypes = ("float16", "bfloat16", "float32")  # the narrowest first, since a GPU holds the gaps
    request = SizeRequest("far", sizes, dtypes, builder.all_inputs, tags=("quick", "deep"))
    if (case := builder.build(request)) is None:
        return
    for key, info in case.input_infos.items():
        declared = case.spec.inputs.get(key)
        for axis, size in enumerate(info.shape) if declared and declared.is_float else ():
            if size > 2:
                order = [axis, *(other for other in range(len(info.shape)) if other != axis)]
                strides = packed_strides(info.shape, order)
                strides[axis] = (2**31 // (size - 1) // _ALIGNMENT + 1) * _ALIGNMENT
                name = f"edge[far,{key}.axis={axis}]"
                yield replace(case, name=name, layouts={key: View(tuple(strides))})
