"""Invalid calls: each axis that must agree with an earlier input is, in turn, one too short."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.raw_case import RawCase
from opcheck.errors import InvalidEntry
from opcheck.formats.model import validate
from opcheck.generate.sized_case import Builder, SizeRequest


def mismatch_cases(builder: Builder) -> Iterator[Case]:
    """Too short and not too long, since some kernels take a longer table and use its start."""
    sizes = {axis: max(axis.usual, 4) for axis in builder.axes.all if not axis.is_length}
    valid = builder.build(SizeRequest("mismatch", sizes, ["float32"], builder.all_inputs))
    if valid is None or valid.counts:
        return
    inputs: dict[str, dict[str, Any]] = {}
    for name, info in valid.input_infos.items():
        lengths = [[b - a for a, b in pairwise(level)] for level in info.offsets]
        inputs[name] = {"shape": list(info.shape), "lod": {"lengths": lengths} if lengths else None}
    entry = {"attrs": valid.attrs, "dtypes": list(valid.dtypes), "max_dtypes": 1, "tags": ["edge"]}
    for name, info in list(valid.input_infos.items())[1:]:
        # A size of 1 could be broadcast, and a ragged input's rows follow from its lengths.
        for axis in (
            a for a, size in enumerate(info.shape) if size > 2 and (a or not info.offsets)
        ):
            shape = [size - (other == axis) for other, size in enumerate(info.shape)]
            entry["inputs"] = inputs | {name: inputs[name] | {"shape": shape}}
            entry["name"] = f"edge[mismatch,{name}.axis={axis}]"
            if not _bound(valid, entry) and (case := _bound(valid, entry | {"raises": True})):
                yield case


def _bound(valid: Case, entry: dict[str, Any]) -> Case | None:
    with suppress(InvalidEntry):
        return bind(valid.spec, validate(RawCase, entry))
    return None
