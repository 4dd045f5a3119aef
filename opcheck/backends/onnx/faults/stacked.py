"""Faults of LSTM and GRU."""

from typing import Any

import numpy as np

from opcheck.backends.onnx.faults import LOST_NAN, SEEN, known_fault
from opcheck.tensors.ragged import values_of


def _meets_nan(arguments: dict[str, Any]) -> bool:
    """An infinity counts too: it gives NaN when it meets another, or a zero."""
    lists = (each if isinstance(each, list) else [each] for each in arguments.values())
    found = (values_of(each) for entries in lists for each in entries)
    return any(isinstance(each, np.ndarray) and not np.isfinite(each).all() for each in found)


def lstm_loses_nan(**arguments: Any) -> bool:
    """
    w, b = numpy.ones((1, 4, 1)), numpy.zeros((1, 8))
    run(15, "y = LSTM<hidden_size=1>(x, w, w)", x=[[[nan]]], w=w)  # NaN
    run(15, "y = LSTM<hidden_size=1>(x, w, w, b)", x=[[[nan]]], w=w, b=b)  # 0.762; right: NaN
    """
    return _meets_nan(arguments)


def gru_loses_nan(**arguments: Any) -> bool:
    """
    w, b = numpy.ones((1, 3, 1)), numpy.zeros((1, 6))
    run(15, "y = GRU<hidden_size=1>(x, w, w)", x=[[[nan]]], w=w)  # NaN
    run(15, "y = GRU<hidden_size=1>(x, w, w, b)", x=[[[nan]]], w=w, b=b)  # 0; right: NaN
    """
    return _meets_nan(arguments)


for _op_type, _predicate, _ops in (
    ("LSTM", lstm_loses_nan, ["stacked_lstm", "lstm"]),
    ("GRU", gru_loses_nan, ["stacked_gru", "gru", "gru_cell", "dynamic_rnn"]),
):
    for _op in _ops:
        _reason = f"{_op_type} with a bias takes a NaN in a gate for a large number"
        known_fault(_op, reason=_reason, seen=SEEN, checks=["output"], message=LOST_NAN)(_predicate)
