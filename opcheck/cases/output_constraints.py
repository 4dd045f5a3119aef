"""What a spec says about the outputs of one case, and about its independent sequences."""

from collections.abc import Sequence
from contextlib import suppress

from opcheck.cases.case import ROWS, Batch, OutputConstraint
from opcheck.cases.limits import Limits
from opcheck.cases.sizes import Sizes, whole
from opcheck.cases.unresolved_tensor import UnresolvedTensor
from opcheck.errors import InvalidEntry
from opcheck.expr.evaluation import Scope
from opcheck.expr.expression import Expression, NeedsValues, Unbound, Unevaluable
from opcheck.formats.model import invalid
from opcheck.spec.shapes import ANY_SIZE, Axes
from opcheck.spec.spec import Output, Spec, Variant
from opcheck.tensors.keys import key_of

_OPEN = OutputConstraint(None, None, None)


def constraints_of(sizes: Sizes, limits: Limits) -> dict[str, list[OutputConstraint]]:
    """Raises InvalidEntry, but not for an invalid call, of whose outputs nothing need be known."""
    constraints: dict[str, list[OutputConstraint]] = {}
    for name, output in sizes.spec.outputs.items():
        try:
            constraints |= _of_output(name, output, sizes, limits)
        except InvalidEntry:
            if not sizes.lenient:
                raise
            constraints[name] = [_OPEN]
    return constraints


def _of_output(
    name: str, output: Output, sizes: Sizes, limits: Limits
) -> dict[str, list[OutputConstraint]]:
    what = f"the output {name}"
    try:
        if output.count:
            limits.tensors(sizes.size(output.count), (), what)
        constraints = {
            key: _constraints(output, index, sizes)
            for index, key in enumerate(_keys(name, output, sizes))
        }
    except Unevaluable as error:
        raise invalid((), f"{what} has no shape: {error}") from None
    counts = [limits.shape(each[0].shape or (), (), what) for each in constraints.values()]
    limits.elements(sum(counts), (), what)
    return constraints


def limit_drawn(spec: Spec, scope: Scope, limits: Limits) -> None:
    """Holds the output sizes that follow from generated values against one draw of them."""
    for name, output in spec.outputs.items():
        items = [n for n in output.shape or [] if isinstance(n, Expression) and n.text != ANY_SIZE]
        if any(not item.names.isdisjoint(spec.inputs) for item in items):
            with suppress(Unbound, Unevaluable):
                shape = [whole(item.evaluate(scope), item) for item in items]
                limits.shape(shape, (), f"the output {name}")


def _keys(name: str, output: Output, sizes: Sizes) -> list[str]:
    if output.updates and sizes.scope[output.updates] is None:
        return []  # the case does not supply what it would update
    return [key_of(name, n) for n in range(sizes.size(output.count))] if output.count else [name]


def _model(output: Output, index: int, sizes: Sizes) -> UnresolvedTensor | None:
    """The input that an output is `like`, or updates."""
    model = sizes.scope[output.model] if output.model else None
    if isinstance(model, tuple):
        return model[index] if index < len(model) else None
    return model


def _variants(output: Output, sizes: Sizes) -> list[Variant]:
    """The alternatives that speak of sizes which this case has."""
    if not output.one_of:
        return output.variants
    bound = sizes.scope.keys() | {"i"}
    return [each for each in output.one_of if each.names <= bound] or output.one_of


def _constraints(output: Output, index: int, sizes: Sizes) -> list[OutputConstraint]:
    if model := _model(output, index, sizes):
        return [OutputConstraint(model.shape, None, model.offsets)]
    constraints = []
    for each in _variants(output, sizes):
        counts = _sizes(each.lod, index, sizes) if isinstance(each.lod, tuple) else None
        owner = sizes.scope[each.lod] if isinstance(each.lod, str) else None
        shape = None if each.shape is None else _sizes(each.shape, index, sizes)
        constraints.append(OutputConstraint(shape, counts, owner.offsets if owner else None))
    return constraints


def _sizes(
    items: Sequence[Expression | Axes], index: int, sizes: Sizes
) -> tuple[int | None, ...] | None:
    """What depends on generated values is left to the reference."""
    found: list[int | None] = []
    for item in items:
        try:
            if isinstance(item, Axes):
                found += sizes.axes(item, index)
            else:
                found.append(None if item.text == ANY_SIZE else sizes.size(item, index))
        except NeedsValues:
            if isinstance(item, Axes):
                return None
            found.append(None)
    return tuple(found)


def batch_of(sizes: Sizes, pending: list[UnresolvedTensor]) -> Batch | None:
    spec = sizes.spec
    if not spec.independent:
        return None
    symbol = spec.independent if isinstance(spec.independent, str) else _symbol(sizes, pending)
    if symbol is None or type(count := sizes.scope.get(symbol)) is not int:
        return None
    inputs = {d.key: _axis(symbol, d.variant, d.index, sizes) for d in pending}
    outputs = {}
    for name, output in spec.outputs.items():
        for index, key in enumerate(_keys(name, output, sizes)):
            model = _model(output, index, sizes)
            variant = model.variant if model else _variants(output, sizes)[0]
            outputs[key] = _axis(symbol, variant, index, sizes)
    return Batch(count, _found(inputs), _found(outputs))


def _found(axes: dict[str, int | None]) -> dict[str, int]:
    return {key: axis for key, axis in axes.items() if axis is not None}


def _axis(symbol: str, variant: Variant, index: int, sizes: Sizes) -> int | None:
    """The axis of a tensor that runs over the independent sequences."""
    shared = sizes.scope[variant.lod] if isinstance(variant.lod, str) else None
    levels = shared.owner.variant.lod if shared else variant.lod
    if isinstance(levels, tuple) and levels[-1].symbol(sizes.scope) == symbol:
        return ROWS
    items = variant.shape or []
    for position, item in enumerate(items):
        if isinstance(item, Expression) and item.symbol(sizes.scope) == symbol:
            if not any(isinstance(each, Axes) for each in items[:position]):
                return position
            before = _sizes(items[:position], index, sizes)
            return None if before is None else len(before)
    return None


def _symbol(sizes: Sizes, pending: list[UnresolvedTensor]) -> str | None:
    """What counts the sequences of the first ragged input, or else the first input's first axis."""
    counts = [
        unresolved.variant.lod[-1]
        for unresolved in pending
        if isinstance(unresolved.variant.lod, tuple)
    ]
    first = next(iter([*counts, *(pending[0].variant.shape or [] if pending else [])]), None)
    return first.symbol(sizes.scope) if isinstance(first, Expression) else None
