"""Known faults in `gru`."""

from opcheck.backends.onnx.faults.stacked import list_lost_nan

list_lost_nan("gru", "GRU")
