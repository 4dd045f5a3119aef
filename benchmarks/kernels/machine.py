"""The arithmetic that kernels are written in: where it rounds, and in what order it adds."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import ml_dtypes
import numpy as np
import torch
from torch import Tensor

from benchmarks.kernels.registry import DTYPES, HALF

_TILE = 16
_NARROW_ACCUMULATOR = {
    torch.float64: np.float32,
    torch.float32: np.float16,
    torch.float16: np.float16,
    torch.bfloat16: ml_dtypes.bfloat16,
}


@dataclass(frozen=True)
class Style:
    """One right way to compute. All of them accumulate long sums in float32 or better."""

    name: str
    dtypes: tuple[str, ...]
    rounds: str = "once"  # or "operands" of matrix products too, or "always"
    order: str = "torch"  # or "sequential", or "tiles" from the last to the first
    has_other_formulas: bool = False


FUSED = Style("fused", DTYPES)
SEQUENTIAL = Style("sequential", ("float32",), order="sequential", has_other_formulas=True)
STEPWISE = Style("stepwise", HALF, rounds="always")
TILED = Style("tiled", ("float64", *HALF), rounds="operands", order="tiles")
STYLES = (FUSED, SEQUENTIAL, STEPWISE, TILED)
HOSTS = (FUSED, SEQUENTIAL, STEPWISE)  # the styles that faults are planted in


class _Custom(torch.autograd.Function):
    """A step with a forward and a backward pass of its own."""

    @staticmethod
    def forward(ctx, x, forward, backward):
        ctx.backward_pass = backward
        return forward(x)

    @staticmethod
    def backward(ctx, grad):
        return ctx.backward_pass(grad), None, None


def with_values(x: Tensor, forward: Callable[[Tensor], Tensor]) -> Tensor:
    """Other values, through which the gradient passes unchanged."""
    return _Custom.apply(x, forward, lambda grad: grad)


def with_grad(x: Tensor, backward: Callable[[Tensor], Tensor]) -> Tensor:
    """The same values, through which the gradient passes changed."""
    return _Custom.apply(x, torch.clone, backward)


def _one_by_one(terms: Tensor, dim: int, accumulator: type | None = None) -> Tensor:
    """By NumPy, since torch adds in a wider type, and in pairs."""
    if not terms.shape[dim]:
        return terms.sum(dim, keepdim=True)
    array = terms.numpy(force=True)
    with np.errstate(all="ignore"):
        sums = np.add.accumulate(array.astype(accumulator or array.dtype), axis=dim)
    return torch.from_numpy(sums.take([-1], axis=dim).astype(array.dtype))


def _keep_bits(x: Tensor, bits: int, nearest: bool = False) -> Tensor:
    """Of the 24 in a float32's significand."""
    dropped = 24 - bits
    raw = x.contiguous().view(torch.int32) + (nearest << (dropped - 1))
    return (raw >> dropped << dropped).view(torch.float32)


@dataclass(frozen=True)
class Machine:
    """A style, in the dtype of one call, with at most one fault switched on."""

    style: Style
    dtype: torch.dtype
    fault: str = ""

    def has(self, fault: str) -> bool:
        return self.fault == fault

    def load(self, x: Tensor) -> Tensor:
        if self.has("float32_inside"):
            return x.float()
        return x if self.style.rounds == "always" else self.widen(x)

    def widen(self, x: Tensor) -> Tensor:
        return x.float() if x.element_size() == 2 else x

    def store(self, x: Tensor) -> Tensor:
        if self.has("truncation") and x.dtype == torch.float32:
            x = with_values(x, lambda x: _keep_bits(x, 11 if self.dtype == torch.float16 else 8))
        return x.to(self.dtype)

    def settle(self, x: Tensor) -> Tensor:
        """What becomes of an accumulator once its sum is complete."""
        return self.store(x) if self.style.rounds == "always" else x

    def scratch(self, x: Tensor) -> Tensor:
        """An intermediate that passes through memory."""
        if not self.has("half_inside"):
            return x
        return x.to(torch.bfloat16 if self.dtype == torch.float16 else torch.float16).to(x.dtype)

    def on_grad(self, fault: str, x: Tensor, backward: Callable[[Tensor], Tensor]) -> Tensor:
        return with_grad(x, backward) if self.has(fault) else x

    def _add(self, terms: Tensor, dim: int, is_narrow: bool) -> Tensor:
        if is_narrow or self.style.order == "sequential":
            accumulator = _NARROW_ACCUMULATOR[self.dtype] if is_narrow else None
            return _Custom.apply(
                terms,
                lambda terms: _one_by_one(terms, dim, accumulator),
                lambda grad: grad.expand(terms.shape),
            )
        if self.style.order == "tiles":
            return sum(tile.sum(dim, keepdim=True) for tile in terms.split(4 * _TILE, dim)[::-1])
        return terms.sum(dim, keepdim=True)

    def accumulate(self, x: Tensor, dim: int) -> Tensor:
        """A sum that is still in its accumulator. Keeps the axis."""
        return self._add(self.widen(x), dim, self.has("narrow_accumulator"))

    def sum(self, x: Tensor, dim: int, divisor: float = 1) -> Tensor:
        total = self.accumulate(x, dim)
        return self.settle(total if divisor == 1 else total / divisor)

    def spread(self, x: Tensor, rows: int) -> Tensor:
        """A vector for each of `rows` rows, so that its gradient is a sum over them."""
        is_narrow = self.has("narrow_grad_accumulator")
        if not is_narrow and self.style.order == "torch":
            return x
        return _Custom.apply(
            x,
            lambda x: x.repeat(rows, 1),
            lambda grad: self._add(self.widen(grad), 0, is_narrow)[0].to(grad.dtype),
        )

    def matmul(self, a: Tensor, b: Tensor) -> Tensor:
        a, b = self._operand(a), self._operand(b)
        if self.has("narrow_accumulator") or self.style.order == "tiles":
            size = _TILE * (1 if self.fault else 4)
            tiles = [p @ q for p, q in zip(a.split(size, -1), b.split(size, -2), strict=True)]
            return self.sum(torch.stack(tiles[::-1]), 0)[0]
        if self.style.order == "sequential":
            terms = a.detach()[..., None] * b.detach()[..., None, :, :]
            return with_values(a @ b, lambda _: _one_by_one(terms, -2)[..., 0, :].clone())
        return self.settle(a @ b)

    def _operand(self, x: Tensor) -> Tensor:
        if self.has("tf32"):
            return with_values(x, lambda x: _keep_bits(x, 11, nearest=True))
        return self.widen(x.to(self.dtype) if self.style.rounds == "operands" else x)

    def exp(self, x: Tensor) -> Tensor:
        return torch.exp2(x * math.log2(math.e)) if self.style.has_other_formulas else x.exp()

    def sigmoid(self, x: Tensor) -> Tensor:
        if self.has("clamped_sigmoid"):
            return x.clamp(-40, 13).sigmoid()
        return 0.5 + 0.5 * (x / 2).tanh() if self.style.has_other_formulas else x.sigmoid()

    def tanh(self, x: Tensor) -> Tensor:
        if self.has("overflowing_tanh"):
            return ((2 * x).exp() - 1) / ((2 * x).exp() + 1)
        return 2 * (2 * x).sigmoid() - 1 if self.style.has_other_formulas else x.tanh()

    def activate(self, name: str, x: Tensor) -> Tensor:
        if name == "silu":
            return x * self.sigmoid(x)
        functions = {"sigmoid": self.sigmoid, "tanh": self.tanh, "relu": torch.relu}
        return x if name == "identity" else functions[name](x)

    def softmax(self, x: Tensor, dim: int) -> Tensor:
        if not x.shape[dim]:
            return x
        peak = x.detach().amax(dim, keepdim=True)
        if self.has("maximum_starts_at_zero"):
            peak = peak.clamp(min=0)
        weights = self.scratch(self.exp(x if self.has("no_maximum") else x - peak))
        total = self.sum(weights, dim)
        if self.has("epsilon_in_divisor"):
            total = total + 1e-6
        return weights / (total.detach() if self.has("grad_skips_divisor") else total)
