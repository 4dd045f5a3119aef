"""`paddle.nn.LSTM` and `GRU`, as both backends build them."""

from dataclasses import dataclass
from typing import Any, TypeVar

import paddle

T = TypeVar("T")


@dataclass(frozen=True)
class Stack:
    kind: str  # LSTM or GRU: the name of Paddle's layer, and of ONNX's node
    inputs: int
    size: int
    num_layers: int
    bidirectional: bool
    time_major: bool

    def layer(self) -> Any:
        direction = "bidirectional" if self.bidirectional else "forward"
        build = getattr(paddle.nn, self.kind)
        return build(self.inputs, self.size, self.num_layers, direction, self.time_major)


def initial_states(*states: T | None) -> list[T] | None:
    """A layer takes all of its states as one argument, or none."""
    given = [state for state in states if state is not None]
    if 0 < len(given) < len(states):
        raise ValueError("h0 and c0 come together")
    return given or None
