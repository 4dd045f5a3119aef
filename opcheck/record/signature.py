"""What makes a call distinct: all that its case says, but for the values."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from opcheck.cases.scalars import replaced_inputs
from opcheck.record.translation import Call, NotCovered, Values, require, spec_of
from opcheck.spec.attribute import Attr
from opcheck.spec.spec import Spec
from opcheck.tensors.dtypes import DTYPES, FLOATS
from opcheck.tensors.keys import flatten, name_in

_FAR = 2**24  # elements: a larger offset would cost memory, so only its alignment is kept
_ALIGNMENT = 2**12


def dtype_name(dtype: Any) -> str:
    return str(dtype).removeprefix("torch.")


def memory_of(tensor: Tensor) -> int:
    """The same for a tensor and all its views."""
    return tensor.untyped_storage()._cdata


def tensor_of(argument: Any) -> Any:
    return argument.tensor if isinstance(argument, Values) else argument


@dataclass
class Signature:
    spec: Spec
    inputs: dict[str, Any]  # by key: a tensor, its Values, or a number
    lists: list[str]  # the inputs that are lists
    attrs: dict[str, Any]
    grad: list[str]
    has_all_gradients: bool  # `grad` leaves out none that autograd will compute
    dtype: str | None  # the one under test, if the translation gives it
    counter: str  # an attribute that changes with every step

    @cached_property
    def layouts(self) -> dict[str, dict[str, Any]]:
        return {key: _layout(tensor_of(each)) for key, each in self.inputs.items()}

    @cached_property
    def dtypes(self) -> dict[str, str]:
        tensors = {key: tensor_of(each) for key, each in self.inputs.items()}
        return {key: dtype_name(t.dtype) for key, t in tensors.items() if isinstance(t, Tensor)}

    @cached_property
    def key(self) -> str:
        return repr((self.spec.op, self.layouts, self.dtypes, self.attrs, self.grad, self.dtype))

    @property
    def key_without_scalars(self) -> str:
        parts = [{key: each.get("data", each) for key, each in self.layouts.items()}, self.attrs]
        fixed = [{k: v for k, v in part.items() if not self._changes(k, v)} for part in parts]
        return repr((self.spec.op, fixed, self.dtypes, self.grad, self.dtype))

    def _changes(self, name: str, value: Any) -> bool:
        return isinstance(value, float) or name == self.counter

    def name(self, tested: str) -> str:
        """The same in every recording that has this call."""
        first = next(iter(self.layouts.values()), {})
        shape = "x".join(map(str, first.get("shape", ()))) or "scalar"
        digest = hashlib.blake2b(self.key.encode(), digest_size=4).hexdigest()
        return "-".join([tested, *[shape] * bool(first), digest])


def signature_of(call: Call, requiring_grad: Sequence[Tensor], seen: Sequence[Tensor]) -> Signature:
    """`seen` has all the tensors of torch's call. Raises NotCovered."""
    spec, inputs, attrs = spec_of(call.op), {}, {}
    for name, value in call.arguments.items():
        if name in spec.attrs:
            value = _attribute(spec.attrs[name], value)
            attrs[name] = value
        elif name not in spec.inputs:
            raise NotCovered(f"{spec.op} has no {name}")
        elif value is not None:
            inputs[name] = value
    given = {*inputs, *dict(replaced_inputs(spec, attrs))}
    for name, declared in spec.inputs.items():  # a case would generate it
        require(declared.optional or name in given, f"it has no {name}")
    flat = flatten({name: inputs[name] for name in spec.inputs if name in inputs})
    lists = [name for name, value in inputs.items() if isinstance(value, list | tuple)]
    sources = list(_sources(flat, requiring_grad, seen))
    able = {name for name, declared in spec.inputs.items() if declared.has_gradient}
    has_output = any(each.has_gradient for each in spec.outputs.values())
    wanted = call.grad if call.grad is not None else [name for name, _ in sources]
    require(call.grad is None or able.issuperset(call.grad), f"{spec.op} lacks that gradient")
    grad = [name for name in spec.inputs if name in wanted and name in able and has_output]
    reached = {id(source) for name, source in sources if name in grad}
    is_whole = bool(grad) and reached >= set(map(id, requiring_grad))
    attrs = {name: attrs[name] for name in spec.attrs if name in attrs}
    dtype = call.dtype and dtype_name(call.dtype)
    return Signature(spec, flat, lists, attrs, grad, is_whole, dtype, call.counter)


def _sources(
    inputs: dict[str, Any], requiring_grad: Sequence[Tensor], seen: Sequence[Tensor]
) -> Iterator[tuple[str, Tensor]]:
    """Each input that has a gradient, and the tensor of torch's call that it was made from."""
    for key, argument in inputs.items() if requiring_grad else ():
        tensor = tensor_of(argument)
        if not isinstance(tensor, Tensor) or dtype_name(tensor.dtype) not in FLOATS:
            continue
        # A translation passes on the tensor itself, a view of it, or a rearranged copy.
        found = (
            [each for each in seen if each is tensor]
            or [each for each in seen if memory_of(each) == memory_of(tensor)]
            or [each for each in seen if each.numel() == tensor.numel()]
        )
        yield from ((name_in(key), each) for each in found if each.requires_grad)


def _attribute(declared: Attr, value: Any) -> Any:
    if isinstance(value, Tensor):
        value = value.tolist()
    if isinstance(value, torch.dtype):
        return dtype_name(value)
    if isinstance(value, list | tuple):
        return list(value)
    require(not isinstance(value, complex), "it has a complex number")
    if value is not None and declared.type == "ints":
        return [value]
    return float(value) if declared.type == "float" and isinstance(value, int) else value


def _layout(tensor: Any) -> dict[str, Any]:
    if not isinstance(tensor, Tensor):
        require(isinstance(tensor, int | float), f"it has a {type(tensor).__name__} for a tensor")
        return {"shape": [], "data": tensor}
    require(dtype_name(tensor.dtype) in DTYPES, f"opcheck has no {dtype_name(tensor.dtype)}")
    layout: dict[str, Any] = {"shape": list(tensor.shape)}
    if not tensor.is_contiguous():
        layout["strides"] = list(tensor.stride())
    if tensor.numel() and (offset := int(tensor.storage_offset())):
        layout["offset"] = offset if offset < _FAR else offset % _ALIGNMENT + _ALIGNMENT
    return layout
