"""Paddle's known faults. Each predicate's docstring shows the fault in plain Paddle.

The lines import `numpy` as `np`, `paddle`, its `nn`, `_C_ops` and `_legacy_C_ops`, and `functional`
from `paddle.nn`.
"""

from opcheck.backends.registry import Registry

# Takes the arguments of `Backend.known_fault`.
known_fault = Registry(__name__)
SEEN = "paddlepaddle 3.3.1, CPU"

# What the messages of a few kinds of failure hold.
WRONG_VALUE = r"\bgot .* want |its slope along"
LAST_DIGITS = r"error \d\.\de-(0[4-9]|1\d)|its slope along"  # of a float64, past float32's
NULL_TENSOR = "Required tensor shall not be nullptr"
