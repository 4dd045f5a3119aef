"""Paddle's known faults. Each predicate's docstring shows the fault in plain Paddle."""

from opcheck.backends.catalogue import Catalogue

# Takes the arguments of `Backend.known_fault`.
known_fault = Catalogue(__name__)
SEEN = "paddlepaddle 3.3.1, CPU"

# What the messages of a few kinds of failure hold.
WRONG_VALUE = r"\bgot .* want |its slope along"
NULL_TENSOR = "Required tensor shall not be nullptr"
