"""All the cases that `edges: true` adds: small edge cases, and those that reach fast paths."""

from collections.abc import Iterable, Iterator

from opcheck.cases.case import Case
from opcheck.generate.alternatives import alternative_cases
from opcheck.generate.axes import OpAxes
from opcheck.generate.edges import edge_cases
from opcheck.generate.far_offsets import far_offset_cases
from opcheck.generate.long_axes import long_requests
from opcheck.generate.mismatches import mismatch_cases
from opcheck.generate.model_sizes import model_cases
from opcheck.generate.sized_case import Builder
from opcheck.generate.tiles import tile_requests
from opcheck.spec.spec import Spec


def generated_cases(spec: Spec, written: Iterable[Case]) -> list[Case]:
    """Raises InvalidEntry if the spec allows no case at all."""
    small = edge_cases(spec)
    # Not every kernel is meant to check its arguments, so invalid calls follow the user's lead.
    with_invalid = any(case.raises for case in written)
    cases = [*small, *_distinct(shape_cases(spec, with_invalid))]
    return [*cases, *_distinct(alternative_cases(spec, cases))]


def _distinct(cases: Iterable[Case]) -> Iterable[Case]:
    """Two requests may come to the same sizes. The case is `deep` only if both are."""
    named: dict[str, Case] = {}
    for case in cases:
        if not (case.is_deep and case.name in named):
            named[case.name] = case
    return named.values()


def shape_cases(spec: Spec, with_invalid: bool) -> Iterator[Case]:
    builder = Builder(OpAxes(spec, {}))
    if builder.axes.all:
        yield from model_cases(builder)
        requests = (
            *tile_requests(builder),
            *long_requests(builder, builder.axes.all),
        )
        yield from filter(None, map(builder.build, requests))
    # Another entry of a `one_of` may bring axes of its own.
    seen = {axis.name for axis in builder.axes.all}
    for name, declared in spec.inputs.items():
        for variant in range(1, len(declared.variants)):
            other = Builder(OpAxes(spec, {name: variant}))
            new = [axis for axis in other.axes.all if axis.name not in seen]
            seen.update(axis.name for axis in new)
            yield from filter(None, map(other.build, long_requests(other, new)))
    yield from far_offset_cases(builder)
    if with_invalid:
        yield from mismatch_cases(builder)
