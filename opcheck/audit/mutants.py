"""The mutants that can be planted from outside, around any reference."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from opcheck.audit.scores import Kind
from opcheck.cases.settings import label
from opcheck.generate.factors import attr_values, has_own_lod
from opcheck.spec.spec import Spec
from opcheck.tensors.dtypes import FLOATS, is_float
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Ragged, Tensor, map_values, offsets_of, values_of

Tensors: TypeAlias = dict[str, Tensor]  # by key
Run: TypeAlias = Callable[[Tensors, dict[str, Any]], Tensors]  # from inputs and constants


def _faithfully(run: Run, inputs: Tensors, constants: dict[str, Any]) -> Tensors:
    return run(inputs, constants)


@dataclass(frozen=True, eq=False)
class Mutant:
    kind: Kind
    words: str  # they follow "no case notices when"
    around: Callable[[Run, Tensors, dict[str, Any]], Tensors] = _faithfully
    load: Callable[[], Callable[..., Any]] | None = None  # what takes the reference's place
    gradient: tuple[str, float] | None = None  # the input whose gradient is scaled, and by what
    dtype: str = ""  # the only one in which it shows
    file: str = ""
    line: int = 0
    source: str = ""


UNCHANGED = Mutant("source", "nothing is changed")


def call_mutants(spec: Spec) -> list[Mutant]:
    kinds = (_gradients, _attributes, _inputs, _sequences, _edges, _precisions)
    return [mutant for kind in kinds for mutant in kind(spec)]


def _attributes(spec: Spec) -> Iterator[Mutant]:
    for name, attr in spec.attrs.items():
        if not (values := [*attr_values(attr), *(attr.choices or ())]):
            continue
        usual = values[0]
        words = f"`{name}` is ignored" + f", and taken for {label(usual)}" * attr.required
        yield Mutant("attribute", words, partial(_setting, name, usual, None))
        choices = attr.choices or [False, True] * (attr.type == "bool")
        others = [each for each in choices if each != usual]
        if others:
            words = f"`{name}: {label(usual)}` is taken for {label(others[0])}"
            yield Mutant("attribute", words, partial(_setting, name, others[0], [usual]))
        for other in others if len(others) > 1 else ():
            words = f"`{name}: {label(other)}` is taken for {label(usual)}"
            yield Mutant("attribute", words, partial(_setting, name, usual, [other]))


def _setting(
    name: str, value: Any, only: list[Any] | None, run: Run, inputs: Tensors, constants: Any
) -> Tensors:
    applies = only is None or constants[name] in only
    return run(inputs, constants | {name: value} if applies else constants)


def _inputs(spec: Spec) -> Iterator[Mutant]:
    for name, declared in spec.inputs.items():
        if declared.optional:
            yield Mutant("input", f"`{name}` is ignored", partial(_without, name))
        if not declared.is_float:
            words = f"the positive values of `{name}` are read as one less"
            yield Mutant("input", words, partial(_on_input, name, _one_less))


def _without(name: str, run: Run, inputs: Tensors, constants: Any) -> Tensors:
    kept = {key: tensor for key, tensor in inputs.items() if name_in(key) != name}
    return run(kept, constants | {name: None})


def _one_less(tensor: Tensor) -> Tensor:
    return map_values(lambda v: np.where(v > 0, v - np.int8(1), v).astype(v.dtype), tensor)


def _changed(tensors: Tensors, name: str | None, change: Callable[[Tensor], Tensor]) -> Tensors:
    """All of them, if no `name` is given."""
    return {key: change(t) if name in (None, name_in(key)) else t for key, t in tensors.items()}


def _on_input(name: str, change: Any, run: Run, inputs: Tensors, constants: Any) -> Tensors:
    return run(_changed(inputs, name, change), constants)


def _on_output(name: str, change: Any, run: Run, inputs: Tensors, constants: Any) -> Tensors:
    return _changed(run(inputs, constants), name, change)


def _sequences(spec: Spec) -> Iterator[Mutant]:
    for name in (name for name, each in spec.inputs.items() if has_own_lod(each)):
        for words, move in (
            (f"the sequences of `{name}` are merged into one", _merged),
            (f"a boundary between the sequences of `{name}` comes one row late", _late),
            (f"a boundary between the sequences of `{name}` comes one row early", _early),
        ):
            yield Mutant("sequences", words, partial(_on_offsets, name, move))


def _merged(offsets: Array) -> None:
    offsets[1:] = offsets[-1]


def _late(offsets: Array) -> None:
    offsets[1 + np.flatnonzero(np.diff(offsets)[1:])[:1]] += 1


def _early(offsets: Array) -> None:
    offsets[1 + np.flatnonzero(np.diff(offsets)[:-1])[-1:]] -= 1


def _on_offsets(name: str, move: Any, run: Run, inputs: Tensors, constants: Any) -> Tensors:
    """An output that inherits the wrong offsets gets the right ones, so only its values tell."""
    tensors = [tensor for key, tensor in inputs.items() if name_in(key) == name]
    if not tensors or not offsets_of(tensors[0]):
        return run(inputs, constants)
    right = offsets_of(tensors[0])[-1]
    move(wrong := right.copy())

    def swap(old: Array, new: Array, tensor: Tensor) -> Tensor:
        levels = offsets_of(tensor)
        is_shared = bool(levels) and np.array_equal(levels[-1], old)
        return Ragged(values_of(tensor), [*levels[:-1], new]) if is_shared else tensor

    outputs = run(_changed(inputs, None, partial(swap, right, wrong)), constants)
    return _changed(outputs, None, partial(swap, wrong, right))


def _edges(spec: Spec) -> Iterator[Mutant]:
    for name in spec.outputs:
        for words, change in (
            (f"`{name}` is all zeros", partial(map_values, np.zeros_like)),
            (f"the last row of `{name}` is left at zero", partial(_cleared, 0)),
            (f"the last channel of `{name}` is left at zero", partial(_cleared, -1)),
        ):
            yield Mutant("edge", words, partial(_on_output, name, change))
    for name in (
        name for name, each in spec.inputs.items() if each.is_float and each.differentiable
    ):
        for part, axis in (("row", 0), ("channel", -1)):
            words = f"the last {part} of `{name}` is not read"
            yield Mutant("edge", words, partial(_on_input, name, partial(_cleared, axis)))


def _cleared(axis: int, tensor: Tensor) -> Tensor:
    def clear(values: Array) -> Array:
        cleared = values.copy()
        np.moveaxis(np.atleast_1d(cleared), axis, 0)[-1:] = 0
        return cleared

    return map_values(clear, tensor)


def _precisions(spec: Spec) -> Iterator[Mutant]:
    for dtype, lower, words in (
        ("float64", "float32", "float64 is computed in float32"),
        ("float32", "float16", "float32 is computed with 11 bits, as in TF32"),
    ):
        if dtype in spec.dtypes:
            yield Mutant("precision", words, partial(_coarsely, FLOATS[lower].bits), dtype=dtype)


def _coarsely(bits: int, run: Run, inputs: Tensors, constants: Any) -> Tensors:
    def coarse(values: Array) -> Array:
        if not is_float(values):
            return values
        fraction, exponent = np.frexp(values)
        return np.asarray(np.ldexp(np.round(np.ldexp(fraction, bits)), exponent - bits))

    change = partial(map_values, coarse)
    return _changed(run(_changed(inputs, None, change), constants), None, change)


def _gradients(spec: Spec) -> Iterator[Mutant]:
    has_any = any(each.has_gradient for each in spec.outputs.values())
    for name in (name for name, each in spec.inputs.items() if each.has_gradient and has_any):
        yield Mutant("gradient", f"the gradient of `{name}` is zero", gradient=(name, 0.0))
        yield Mutant("gradient", f"the gradient of `{name}` is 1% too large", gradient=(name, 1.01))
