"""All the cases that `edges: true` adds."""

from collections.abc import Iterable

from opcheck.cases.case import Case
from opcheck.generate.edges import edge_cases
from opcheck.spec.spec import Spec


def generated_cases(spec: Spec, written: Iterable[Case]) -> list[Case]:
    """Raises InvalidEntry if the spec allows no case at all."""
    return edge_cases(spec)
