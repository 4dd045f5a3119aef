"""How much a case may ask for. Past a limit it is refused before any memory is taken."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from opcheck.errors import KeyPath
from opcheck.formats.model import invalid

MAX_ELEMENTS = 70_000_000  # of one input or output, a list of tensors taken together
MAX_RANK = 32
MAX_LIST = 10_000
MAX_COMBINATIONS = 10_000
MAX_CASES = 100_000  # of one file
_SEQUENCES = 1_000_000  # generated lengths are Python numbers, far dearer than elements


@dataclass(frozen=True)
class Limits:
    """Each method raises InvalidEntry."""

    max_elements: int

    def shape(self, shape: Sequence[int | None], place: KeyPath, what: str = "it") -> int:
        """Its number of elements. An empty axis counts as 1, since the others cost all the same."""
        if len(shape) > MAX_RANK:
            raise invalid(place, f"{what} has {len(shape)} axes; keep to {MAX_RANK}")
        self.elements(count := math.prod([size or 1 for size in shape]), place, what)
        return count

    def elements(self, count: int, place: KeyPath, what: str = "it") -> None:
        _at_most(count, self.max_elements, "elements", place, what)

    def sequences(self, count: int, place: KeyPath) -> None:
        raised = _SEQUENCES * self.max_elements // MAX_ELEMENTS
        _at_most(count, min(self.max_elements, max(_SEQUENCES, raised)), "sequences", place, "it")

    @staticmethod
    def tensors(count: int, place: KeyPath, what: str = "it") -> None:
        if count > MAX_LIST:
            raise invalid(place, f"{what} has {_figure(count)} tensors; keep to {MAX_LIST:,}")


def _at_most(count: int, limit: int, unit: str, place: KeyPath, what: str) -> None:
    if count > limit:
        text = f"{what} has {_figure(count)} {unit}, over the limit of {limit:,}"
        raise invalid(place, f"{text}; make it smaller, or raise --max-elements")


def _figure(count: int) -> str:
    return f"{count:,}" if count < 10**24 else f"about 1e{round(math.log10(count))}"
