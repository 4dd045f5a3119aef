"""Faults of LSTM and GRU."""

from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors, nan_as_state
from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects
from opcheck.tensors.ragged import values_of


def _as_a_number(outputs: Tensors, arguments: dict[str, Any]) -> Effects:
    """An infinity counts too: it gives NaN when it meets another, or a zero."""
    lists = (each if isinstance(each, list) else [each] for each in arguments.values())
    found = (values_of(each) for entries in lists for each in entries)
    if any(isinstance(each, np.ndarray) and not np.isfinite(each).all() for each in found):
        states = [arguments.get(name) for name in ("h", "h0", "c0")]
        yield from nan_as_state(outputs, states, max(values_of(arguments["x"]).shape[:2]))


def lstm_loses_nan(outputs: Tensors, **arguments: Any) -> Effects:
    """
    w, b = numpy.ones((1, 4, 1)), numpy.zeros((1, 8))
    run(15, "y = LSTM<hidden_size=1>(x, w, w)", x=[[[nan]]], w=w)  # NaN
    run(15, "y = LSTM<hidden_size=1>(x, w, w, b)", x=[[[nan]]], w=w, b=b)  # 0.762; right: NaN
    """
    yield from _as_a_number(outputs, arguments)


def gru_loses_nan(outputs: Tensors, **arguments: Any) -> Effects:
    """
    w, b = numpy.ones((1, 3, 1)), numpy.zeros((1, 6))
    run(15, "y = GRU<hidden_size=1>(x, w, w)", x=[[[nan]]], w=w)  # NaN
    run(15, "y = GRU<hidden_size=1>(x, w, w, b)", x=[[[nan]]], w=w, b=b)  # 0; right: NaN
    """
    yield from _as_a_number(outputs, arguments)


def list_lost_nan(op: str, op_type: str) -> None:
    known_fault(
        op,
        reason=f"{op_type} with a bias takes a NaN in a gate for a large number",
        checks=["output"],
        evidence="Without a bias the runtime gives NaN, as ONNX's own reference of LSTM does.",
    )({"LSTM": lstm_loses_nan, "GRU": gru_loses_nan}[op_type])


list_lost_nan("stacked_lstm", "LSTM")
list_lost_nan("stacked_gru", "GRU")
