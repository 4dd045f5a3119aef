"""Runs torch code in float64 on the CPU, whatever dtypes and devices that code names."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from opcheck.errors import Untrustworthy

aten = torch.ops.aten
_CPU = torch.device("cpu")
# A cast to 8 bits or fewer is part of what an op means, so it stays.
_LIFTED = {
    **dict.fromkeys([torch.float32, torch.float16, torch.bfloat16], torch.float64),
    torch.complex64: torch.complex128,
}


def _lift(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        if value.dtype in _LIFTED or not value.is_cpu:
            return value.to(_CPU, _LIFTED.get(value.dtype, value.dtype))
        return value
    if isinstance(value, torch.dtype):
        return _LIFTED.get(value, value)
    if isinstance(value, torch.device):
        return _CPU
    return [*map(_lift, value)] if isinstance(value, list) else value


@cache
def written_arguments(op: Any) -> tuple[tuple[int, str], ...]:
    """The position and name of each argument that the op writes into."""
    arguments = enumerate(op._schema.arguments)
    return tuple((n, a.name) for n, a in arguments if a.alias_info and a.alias_info.is_write)


@cache
def _may_draw(op: Any) -> bool:
    return torch.Tag.nondeterministic_seeded in op.tags


class Lifting(TorchDispatchMode):
    """Raises Untrustworthy for code that draws random numbers, or cannot be lifted."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # or the first op imports the compiler, which takes seconds

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if op is aten.view.dtype and args[0].dtype == torch.float64 != args[1]:
            raise Untrustworthy(
                f"cannot be lifted to float64: it views a float's bits as {args[1]}"
            )
        if op.is_view and op is not aten.lift_fresh.default:
            return op(*args, **kwargs)  # what uses the view lifts it
        for position, name in written_arguments(op):
            target = args[position] if position < len(args) else kwargs.get(name)
            if isinstance(target, torch.Tensor) and target.dtype in _LIFTED:
                raise Untrustworthy(
                    f"cannot be lifted to float64: it writes into a {target.dtype} tensor that "
                    "was made outside it; make that tensor inside it, or pass it as an argument"
                )
        args, kwargs = [*map(_lift, args)], {name: _lift(each) for name, each in kwargs.items()}
        return _without_drawing(op, args, kwargs) if _may_draw(op) else self.run(op, args, kwargs)

    def run(self, op: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        """One op, on lifted arguments."""
        return op(*args, **kwargs)

    @contextmanager
    def applied(self) -> Iterator[None]:
        default = torch.get_default_dtype()
        torch.set_default_dtype(torch.float64)
        try:
            with torch.inference_mode(False), torch.enable_grad(), self:
                yield
        finally:
            torch.set_default_dtype(default)


def _without_drawing(op: Callable[..., Any], args: list[Any], kwargs: dict[str, Any]) -> Any:
    """Such an op need not draw: attention does not, when its dropout is 0."""
    generator = kwargs.get("generator") or torch.default_generator
    before = generator.get_state()
    result = op(*args, **kwargs)
    if not torch.equal(before, generator.get_state()):
        generator.set_state(before)
        raise Untrustworthy(
            f"is random: it calls {op}; turn dropout off, as with `.eval()`, "
            "or pass the random values as an argument"
        )
    return result
