"""Paddle's known faults. Each function's docstring shows the fault in plain Paddle.

The lines import `numpy` as `np`, `paddle`, its `nn`, `_C_ops` and `_legacy_C_ops`, and `functional`
from `paddle.nn`.
"""

from opcheck.backends.registry import Registry

SEEN = "paddlepaddle 3.3.1, CPU"
# Takes the arguments of `Backend.known_fault`.
known_fault = Registry(__name__, seen=SEEN, versions={"paddlepaddle": ">=3.3,<3.4"}, kind="bug")

NULL_TENSOR = "Required tensor shall not be nullptr"  # Paddle's words
