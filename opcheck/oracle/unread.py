"""The elements of a case's inputs that must not affect the result, and what to fill them with."""

from collections.abc import Mapping

import numpy as np

from opcheck.expr.expression import Expression, Unbound, Unevaluable
from opcheck.oracle.allowance import finite
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference
from opcheck.oracle.scope import scope_at
from opcheck.oracle.split import agree
from opcheck.tensors.dtypes import cast, is_float, name_of, range_of, widen
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.ragged import Array, Tensor, map_values, values_of, with_values


def unread_masks(oracle: Oracle) -> dict[str, Array]:
    """By key, for the tensors that have such elements. Raises BrokenReference."""
    masks: dict[str, Array] = {}
    for key, tensor in oracle.inputs.items():
        if (unread := oracle.case.spec.inputs[name_in(key)].unread) is None:
            continue
        mask, shape = np.asarray(_evaluated(oracle, key, unread)), values_of(tensor).shape
        what = f"`unread` of {key}"
        if mask.dtype != bool:
            raise BrokenReference(f"{what} gives {mask.dtype}; it must give true or false")
        try:
            mask = np.broadcast_to(mask, shape)
        except ValueError:
            text = f"has shape {list(mask.shape)}, which does not broadcast to {list(shape)}"
            raise BrokenReference(f"{what} {text}") from None
        masks |= {key: mask} if mask.any() else {}
    return masks


def _evaluated(oracle: Oracle, key: str, unread: Expression | str) -> object:
    index = int(key.partition("[")[2][:-1] or 0)
    if isinstance(unread, Expression):
        try:
            return unread.evaluate({"i": index} | scope_at(oracle.case, oracle.wide))
        except Unbound as unbound:
            raise BrokenReference(f"`unread` of {key} needs {unbound.symbol}") from None
        except Unevaluable as error:
            raise BrokenReference(f"`unread` of {key}: {error}") from None
    code = oracle.case.spec.code(unread)
    offered = nest({k: map_values(np.copy, t) for k, t in oracle.wide.items()})
    with oracle.reference.guarded(f"`unread` of {key}, {code},"):
        function = code.load()
        found = function(**Parameters.of(function).pick(offered | oracle.case.constants))
        return values_of(found[index] if key != name_in(key) else found)


def filled(inputs: Mapping[str, Tensor], masks: Mapping[str, Array]) -> dict[str, Tensor]:
    """With NaN in the masked elements, or other values where the dtype has none."""
    found = dict(inputs)
    for key, mask in masks.items():
        values = values_of(inputs[key])
        dtype = name_of(values.dtype)
        if is_float(values) and dtype != "float4_e2m1fn":
            other = np.asarray(np.nan)
        elif values.itemsize == 1:
            least, most = range_of(dtype)
            other = np.where(widen(values) > (least + most) / 2, least, most)
        else:  # these may be indices, so they keep to the values that the case has
            other = np.where(values == values.max(), values.min(), values.max())
        found[key] = with_values(inputs[key], np.where(mask, cast(other, dtype), values))
    return found


def confirm_unread(oracle: Oracle, masks: Mapping[str, Array]) -> None:
    """Raises BrokenReference if the reference reads them itself. Asked before blaming a kernel."""
    inputs = dict(oracle.wide)
    for key, tensor in filled(oracle.inputs, masks).items():
        if key in masks:
            other = finite(widen(values_of(tensor))) + masks[key] * is_float(values_of(tensor))
            inputs[key] = with_values(tensor, other.astype(values_of(inputs[key]).dtype))
    for key, tensor in oracle.reference(inputs).items():
        before, after = values_of(oracle.outputs[key]), values_of(tensor)
        if (target := oracle.case.updated(key)) in masks:
            after = np.where(masks[target or ""], before, after)
        if before.shape != after.shape or not agree(before, after):
            names = ", ".join(masks)
            raise BrokenReference(f"{key} from {oracle.reference} depends on `unread` of {names}")
