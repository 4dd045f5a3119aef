"""Losses. One without a batch is written as a batch of one."""

from torch import Tensor

from opcheck.record.translation import Call, require, translates

_REDUCTIONS = ("none", "mean", "sum")


@translates("cross_entropy_loss", fused=True)
def cross_entropy(
    self: Tensor,
    target: Tensor,
    weight: Tensor | None,
    reduction: int,
    ignore_index: int,
    label_smoothing: float,
) -> Call:
    require(not target.is_floating_point(), "its targets are probabilities")
    call = Call(
        "cross_entropy",
        logits=self[None] if self.ndim == 1 else self.movedim(1, -1).flatten(0, -2),
        target=target.flatten(),
        weight=weight,
        ignore_index=ignore_index,
        label_smoothing=label_smoothing,
        reduction=_REDUCTIONS[reduction],
    )
    return call if reduction else call.returning(Tensor.flatten)


@translates("nll_loss_nd", "nll_loss", "nll_loss2d", fused=True)
@translates("nll_loss_forward", "nll_loss2d_forward")
def nll_loss(
    self: Tensor, target: Tensor, weight: Tensor | None, reduction: int, ignore_index: int
) -> Call:
    if self.ndim == 1:
        self, target = self[None], target.flatten()
    call = Call(
        "nll_loss",
        x=self,
        target=target,
        weight=weight,
        ignore_index=ignore_index,
        reduction=_REDUCTIONS[reduction],
    )
    shape = () if reduction else target.shape
    return call.returning(lambda out: (out if isinstance(out, Tensor) else out[0]).reshape(shape))


@translates("mse_loss")
def mse_loss(self: Tensor, target: Tensor, reduction: int) -> Call:
    return Call("mse_loss", x=self, target=target, reduction=_REDUCTIONS[reduction])
