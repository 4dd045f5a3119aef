"""A valid call that follows from a spec alone, for an op that has no case yet."""

from contextlib import suppress
from itertools import islice, product

from opcheck.suite.bind import bind
from opcheck.suite.case import Case
from opcheck.suite.edges import edge_cases
from opcheck.suite.entry import CaseEntry
from opcheck.suite.factors import attr_values
from opcheck.suite.mistakes import Invalid
from opcheck.suite.spec import Spec
from opcheck.suite.validation import validate

_MOST_TRIES = 64


def plainest_case(spec: Spec) -> Case:
    """The defaults, or else the first edge case. Raises Invalid with the reason against them."""
    required = {name: attr_values(attr) for name, attr in spec.attrs.items() if attr.required}
    required = {name: values for name, values in required.items() if values}
    objections = []
    for row in islice(product(*required.values()), _MOST_TRIES):
        entry = {"name": "defaults", "attrs": dict(zip(required, row, strict=True))}
        try:
            return bind(spec, validate(CaseEntry, entry))
        except Invalid as error:
            objections.append(error)
    with suppress(Invalid):
        for case in edge_cases(spec):
            return case
    raise objections[0]
