"""Known faults in `dynamic_rnn`, `gru_cell` and `lstm`."""

from opcheck.backends.onnx.faults.stacked import list_lost_nan

list_lost_nan("lstm", "LSTM")
list_lost_nan("gru_cell", "GRU")
list_lost_nan("dynamic_rnn", "GRU")
