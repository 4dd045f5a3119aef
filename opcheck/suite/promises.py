"""What a spec says about the outputs of one case, and about its independent sequences."""

import math

from opcheck.suite.case import ROWS, Batch, Promise
from opcheck.suite.draft import Draft, Setting, invalid, shape_from
from opcheck.suite.expression import Expression, Unevaluable
from opcheck.suite.fields import ANY_SIZE, Axes
from opcheck.suite.sizes import Sizes
from opcheck.suite.spec import Output, Variant
from opcheck.tensors.keys import key_of

_OPEN = Promise(None, None, None)


def promises_of(setting: Setting) -> dict[str, list[Promise]]:
    promises = {}
    for name, output in setting.sizes.spec.outputs.items():
        try:
            for index, key in enumerate(_keys(name, output, setting.sizes)):
                promises[key] = _promises(output, index, setting.sizes)
        except Unevaluable as error:
            if not setting.lenient:
                raise invalid((), f"the output {name} has no shape: {error}") from None
            promises[name] = [_OPEN]
    for key, options in promises.items():
        setting.limit(math.prod(n or 1 for n in options[0].shape or ()), (), f"elements of {key}")
    return promises


def _keys(name: str, output: Output, sizes: Sizes) -> list[str]:
    return [key_of(name, n) for n in range(sizes.size(output.count))] if output.count else [name]


def _model(output: Output, index: int, sizes: Sizes) -> Draft | None:
    """The input that an output is `like`."""
    model = sizes.scope[output.like] if output.like else None
    return model[index] if isinstance(model, tuple) else model


def _variants(output: Output, sizes: Sizes) -> list[Variant]:
    """The alternatives that speak of sizes which this case has."""
    bound = sizes.scope.keys() | {"i"}
    return [each for each in output.variants if each.names <= bound] or output.variants


def _promises(output: Output, index: int, sizes: Sizes) -> list[Promise]:
    if model := _model(output, index, sizes):
        return [Promise(model.shape, None, model.offsets)]

    def size(item: Expression) -> int | None:
        return None if item.text == ANY_SIZE else sizes.size(item, index)

    return [
        Promise(
            None if each.shape is None else tuple(shape_from(each.shape, sizes, size)),
            tuple(map(size, each.lod)) if isinstance(each.lod, tuple) else None,
            owner.offsets
            if isinstance(each.lod, str) and (owner := sizes.scope[each.lod])
            else None,
        )
        for each in _variants(output, sizes)
    ]


def batch_of(sizes: Sizes, drafts: list[Draft]) -> Batch | None:
    spec = sizes.spec
    symbol = spec.independent if isinstance(spec.independent, str) else _symbol(sizes, drafts)
    if not spec.independent or not isinstance(count := sizes.scope.get(symbol or ""), int):
        return None

    def axis(variant: Variant) -> int | None:
        levels = sizes.scope[variant.lod] if isinstance(variant.lod, str) else None
        levels = levels.owner.variant.lod if levels else variant.lod
        if isinstance(levels, tuple) and levels[-1].symbol(sizes.scope) == symbol:
            return ROWS
        position = 0
        for item in variant.shape or []:
            if isinstance(item, Axes):
                position += len(shape_from([item], sizes, sizes.size))
            elif item.symbol(sizes.scope) == symbol:
                return position
            else:
                position += 1
        return None

    inputs = {d.key: found for d in drafts if (found := axis(d.variant)) is not None}
    outputs = {}
    for name, output in spec.outputs.items():
        for index, key in enumerate(_keys(name, output, sizes)):
            model = _model(output, index, sizes)
            if (found := axis(model.variant if model else _variants(output, sizes)[0])) is not None:
                outputs[key] = found
    return Batch(count, inputs, outputs)


def _symbol(sizes: Sizes, drafts: list[Draft]) -> str | None:
    """What counts the sequences of the first ragged input, or else the first input's first axis."""
    counts = [draft.variant.lod[-1] for draft in drafts if isinstance(draft.variant.lod, tuple)]
    first = next(iter([*counts, *(drafts[0].variant.shape or [] if drafts else [])]), None)
    return first.symbol(sizes.scope) if isinstance(first, Expression) else None
