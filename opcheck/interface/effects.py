"""What a known fault does to one call: plain data, which goes from a worker to the checks.

A tensor is named as in a report: `out`, or `grad x`. The name of a list stands for all its
entries, and `grad` alone for every gradient.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from opcheck.tensors.ragged import Array

Mask: TypeAlias = Array | np.bool_ | bool


@dataclass(frozen=True)
class Wrong:
    """The elements of `tensor` that the fault makes wrong, and what they may then hold.

    They are those in the mask `where` whose right value is `want`, if that is given. Each lies
    within `error` of `values`, or else of the right value. With neither, it may hold anything.
    """

    tensor: str
    where: Mask = True
    values: Array | float | None = None
    error: Array | float | None = None
    want: float | None = None


@dataclass(frozen=True)
class Corrected:
    """`tensor` with the fault undone, such as cut to the right shape. It must then be right."""

    tensor: str
    values: Array


@dataclass(frozen=True)
class Rounded:
    """The kernel is right, but only to this precision: float32, tf32, float16 or bfloat16."""

    precision: str


class _Changes:
    """Other inputs or attributes, by name, or other `cotangents`."""

    def __init__(self, **changes: Any) -> None:
        self.changes = changes


class AsIf(_Changes):
    """The kernel gives the right result of another call."""


class Workaround(_Changes):
    """A call on contiguous tensors that has the same right result, but avoids the fault.

    It may also name another `form` or `wrt`, or `dtype="float64"`. Its result stands in for the
    `Wrong` elements, so the kernel must get it right.
    """


Effect: TypeAlias = Wrong | Corrected | Rounded | AsIf | Workaround
Effects: TypeAlias = Iterator[Effect]
