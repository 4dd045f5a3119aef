"""A valid call that follows from a spec alone, for an op that has no case yet."""

from contextlib import suppress
from itertools import islice, product

from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.raw_case import RawCase
from opcheck.errors import InvalidEntry
from opcheck.formats.model import validate
from opcheck.generate.edges import edge_cases
from opcheck.generate.factors import attr_values
from opcheck.spec.spec import Spec

_MOST_TRIES = 64


def default_case(spec: Spec) -> Case:
    """The defaults, or else the first edge case. Raises InvalidEntry if neither is valid."""
    required = {name: attr_values(attr) for name, attr in spec.attrs.items() if attr.required}
    required = {name: values for name, values in required.items() if values}
    problems = []
    for row in islice(product(*required.values()), _MOST_TRIES):
        entry = {"name": "defaults", "attrs": dict(zip(required, row, strict=True))}
        try:
            return bind(spec, validate(RawCase, entry))
        except InvalidEntry as error:
            problems.append(error)
    with suppress(InvalidEntry):
        for case in edge_cases(spec):
            return case
    raise problems[0]
