"""The ops of the detection benchmark, each with its kernel and its faults."""

from collections.abc import Callable
from dataclasses import dataclass

WIDE = ("float64", "float32")
HALF = ("float16", "bfloat16")
DTYPES = WIDE + HALF

# A fault is left out of a dtype only where it cannot change anything, whatever the input.
_ONLY_IN = {
    "tf32": ("float32",),  # TF32 holds every half value, and is no mode of float64
    "truncation": HALF,  # wider results are never converted
    "float32_inside": ("float64",),
    "float32_constant": ("float64",),
    "variance_overflows": ("float16",),  # the other dtypes have the range of their accumulator
    "half_inside": ("float64", "float32", "float16"),  # nothing here is coarser than bfloat16
}


@dataclass(frozen=True)
class Fault:
    name: str
    kind: str

    @property
    def dtypes(self) -> tuple[str, ...]:
        return _ONLY_IN.get(self.name, DTYPES)

    @property
    def is_backward(self) -> bool:
        return "grad" in self.name

    @property
    def is_latent(self) -> bool:
        """Whether one plain call may give the right values, on any input."""
        return self.kind == "memory" or self.name.endswith(("_alone", "_again"))


@dataclass(frozen=True)
class Op:
    name: str
    function: Callable
    faults: tuple[Fault, ...]


OPS: dict[str, Op] = {}


def kernel(**kinds: str) -> Callable:
    """Registers a function under its name. Each keyword is a kind, with the names of its faults."""

    def register(function: Callable) -> Callable:
        faults = tuple(Fault(name, kind) for kind, text in kinds.items() for name in text.split())
        OPS[function.__name__] = Op(function.__name__, function, faults)
        return function

    return register
