"""The kernels of `dynamic_rnn`, `gru_cell` and `lstm`."""

import paddle
from paddle import Tensor, _C_ops

from opcheck import Ragged
from opcheck.backends.paddle.kernels import kernel
from opcheck.backends.paddle.kernels.gru import packed_weights
from opcheck.backends.paddle.kernels.lod import from_lod, with_lod

_SIGMOID, _TANH = 1, 2  # gru_unit names activations by number


@kernel("lstm", calls="_C_ops.lstm")
def lstm(
    x: Ragged[Tensor],
    weight: Tensor,
    bias: Tensor,
    h0: Tensor | None,
    c0: Tensor | None,
    use_peepholes: bool,
    is_reverse: bool,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> tuple[Tensor | Ragged[Tensor], ...]:
    activations = gate_activation, cell_activation, candidate_activation
    hidden, cell = _C_ops.lstm(
        with_lod(x), h0, c0, weight, bias, use_peepholes, is_reverse, False, *activations
    )
    return from_lod(hidden), from_lod(cell)


class _Cell(paddle.nn.RNNCellBase):  # type: ignore[misc]
    """gru_unit takes an x that is projected already, and has the update gate first."""

    def __init__(
        self,
        gate_weight: Tensor,
        gate_bias: Tensor,
        candidate_weight: Tensor,
        candidate_bias: Tensor,
    ) -> None:
        super().__init__(dtype=gate_weight.dtype)
        self.size = size = len(candidate_bias)
        gates, shift = (
            paddle.concat(each.chunk(2, -1)[::-1], -1) for each in (gate_weight, gate_bias)
        )
        self.projection = paddle.concat([gates[:-size], candidate_weight[:-size]], 1)
        self.weight = packed_weights(gates[-size:], candidate_weight[-size:])
        self.bias = paddle.concat([shift, candidate_bias]).unsqueeze(0)

    def forward(self, x: Tensor, h: Tensor) -> tuple[Tensor, Tensor]:
        projected = paddle.matmul(x, self.projection)
        hidden = _C_ops.gru_unit(projected, h, self.weight, self.bias, _TANH, _SIGMOID, True)
        return hidden, hidden


@kernel("gru_cell", calls="paddle.matmul, _C_ops.gru_unit")
def gru_cell(x: Tensor, h: Tensor, **parameters: Tensor) -> Tensor:
    return _Cell(**parameters)(x, h)[0]


@kernel("dynamic_rnn", calls="nn.RNN, _C_ops.gru_unit")
def dynamic_rnn(
    x: Tensor,
    h0: Tensor | None,
    sequence_length: Tensor | None,
    is_reverse: bool,
    time_major: bool,
    **parameters: Tensor,
) -> tuple[Tensor, Tensor]:
    cell = _Cell(**parameters)
    if h0 is None:
        h0 = cell.get_initial_states(x, [cell.size], x.dtype, batch_dim_idx=int(time_major))
    return paddle.nn.RNN(cell, is_reverse, time_major)(x, h0, sequence_length)
