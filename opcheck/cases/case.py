"""A case with every size worked out. Its values are generated later, from the seed."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from opcheck.cases.raw_case import RawCase
from opcheck.expr.expression import Expression
from opcheck.formats.arrays import NpyFile
from opcheck.spec.distribution import Distribution, Overwrite
from opcheck.spec.spec import Spec
from opcheck.spec.tensor_dtype import T, followed
from opcheck.spec.tolerance import Rule
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.keys import key_of, name_in
from opcheck.tensors.parameters import Parameters
from opcheck.tensors.promotion import operand
from opcheck.tensors.ragged import Array, Tensor
from opcheck.tensors.view import View

Offsets: TypeAlias = tuple[tuple[int, ...], ...]
OUTPUT_DTYPES = "output_dtypes"  # the parameter that tells a kernel which were picked
ROWS = -1  # in place of an axis: the tensor's LoD says which rows belong to which sequence


@dataclass(frozen=True)
class InputInfo:
    """One tensor of a case's inputs."""

    shape: tuple[int, ...]
    offsets: Offsets
    dtype: str | None  # None: the one under test
    source: Distribution
    written: Array | NpyFile | None
    overwrite: tuple[Overwrite, ...]
    raw: bool
    view: View | None = None
    unique: bool = False
    is_flexible: bool = False  # it can have several dtypes, so its values are made to fit each
    is_tested: bool = False  # `dtype` is the one under test, filled in for a draw


@dataclass(frozen=True)
class OutputConstraint:
    """What the spec says of one output. None stands for what it leaves to the reference."""

    shape: tuple[int | None, ...] | None
    counts: tuple[int | None, ...] | None  # of the sequences on each level
    offsets: Offsets | None


@dataclass(frozen=True)
class Batch:
    """The independent sequences of a case, and the axis that runs over them in each tensor."""

    count: int
    inputs: dict[str, int]
    outputs: dict[str, int]


@dataclass(frozen=True)
class KnownAnswer:
    source: str
    dtype: str
    outputs: dict[str, Tensor]
    cotangents: dict[str, Array]
    grads: dict[str, Array]


@dataclass(frozen=True, eq=False)
class Case:
    spec: Spec = field(repr=False)
    name: str
    attrs: dict[str, Any]
    sizes: dict[str, Any]  # the value of each symbol
    input_infos: dict[str, InputInfo]  # by key: `x`, `weights[0]`
    counts: dict[str, int]  # of the inputs that are lists
    constraints: dict[str, list[OutputConstraint]]  # by key; any one of them must hold
    batch: Batch | None
    grad: tuple[str, ...]
    grad_outputs: tuple[str, ...]
    dtypes: tuple[str, ...]
    rules: dict[str, Rule]
    tags: tuple[str, ...]
    raises: bool | tuple[str, ...]
    answer: KnownAnswer | None
    file: str = ""  # empty for a bundled case
    line: int = 0
    layouts: dict[str, Any] = field(default_factory=dict)  # by key, where the case writes one
    in_series: bool = False  # it is generated or bundled, so it has many cases beside it
    max_dtypes: int | None = None  # for each kernel: the first so many of `dtypes` that it has
    picked_outputs: dict[str, str] = field(default_factory=dict)  # their dtypes, by name
    raw: RawCase | None = field(default=None, repr=False)  # of an edge case, to make others from
    calls: int = 0  # how often a recorded model made this call

    @property
    def id(self) -> str:
        return f"{self.spec.op}/{self.name}"

    @property
    def is_deep(self) -> bool:
        return "deep" in self.tags

    @property
    def skipped_checks(self) -> tuple[str, ...]:
        """A `quick` case goes without the checks that call the kernel again."""
        return ("repeat", "strides", "isolation") if "quick" in self.tags else ()

    @property
    def is_edge(self) -> bool:
        return "edge" in self.tags

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """Of its inputs and outputs, as far as the spec tells. An unknown size counts as 1."""
        outputs = (each[0].shape or () for each in self.constraints.values())
        inputs = [info.shape for info in self.input_infos.values()]
        return inputs + [tuple(size or 1 for size in shape) for shape in outputs]

    @property
    def elements(self) -> int:
        """In its inputs and outputs together."""
        return sum(map(math.prod, self.shapes))

    @property
    def given(self) -> list[str]:
        """The names of the inputs that it supplies."""
        return list(dict.fromkeys([*map(name_in, self.input_infos), *self.counts]))

    @property
    def needs(self) -> list[str]:
        """What a kernel must take to run it: its inputs, and attributes off their default."""
        attrs = self.spec.attrs
        changed = [n for n, v in self.attrs.items() if attrs[n].required or v != attrs[n].default]
        return [*self.given, *changed]

    def lacked_by(self, parameters: Parameters) -> list[str]:
        """What it needs, and a kernel with these parameters does not take."""
        if parameters.is_runner:
            return []
        lacked = [name for name in self.needs if not self.spec.reaches(name, parameters)]
        is_told = not parameters.named.isdisjoint([OUTPUT_DTYPES, "buffers"])
        return lacked + [OUTPUT_DTYPES] * (bool(self.picked_outputs) and not is_told)

    def constants_for(self, parameters: Parameters) -> dict[str, Any]:
        """Without those that were added to the op, and that this kernel does not name."""
        hidden = frozenset() if parameters.is_runner else self.spec.added - parameters.named
        return {name: value for name, value in self.constants.items() if name not in hidden}

    @property
    def constants(self) -> dict[str, Any]:
        """The arguments that are not tensors: attributes, absent inputs and empty lists."""
        absent = dict.fromkeys(self.spec.inputs.keys() - self.given)
        return self.attrs | absent | {name: [] for name, n in self.counts.items() if not n}

    def dtypes_among(self, available: Collection[str]) -> list[str]:
        """Those in which it runs, on a kernel that has these."""
        return [dtype for dtype in self.dtypes if dtype in available][: self.max_dtypes]

    def input_dtype(self, key: str, tested: str) -> str:
        return self.input_infos[key].dtype or tested

    def output_dtype(self, key: str, tested: str) -> str:
        """Raises ValueError if it follows an attribute that names none, but in an invalid call."""
        declared = self.spec.outputs[name := name_in(key)]
        if not isinstance(written := declared.written_dtype, Expression):
            dtype = self.picked_outputs.get(name, declared.dtypes[0])
            return tested if dtype == T else dtype
        try:
            return followed(written, self.dtype_scope(written, key.removeprefix(name)), tested)
        except ValueError:
            if self.raises:
                return tested
            raise

    def dtype_scope(self, written: Expression, index: str = "") -> dict[str, Any]:
        """The attributes, and the dtype of each input that an expression names."""
        scope = dict(self.attrs)
        for name in written.names.intersection(self.spec.inputs):
            # Two lists pair up item by item. Otherwise a list stands for its first tensor.
            keys = (name + index, name, key_of(name, 0))
            info = next(filter(None, map(self.input_infos.get, keys)), None)
            scope[name] = info and operand(info.dtype or T, info.shape)
        return scope

    def compare_of(self, key: str) -> str | None:
        """The function that judges this output, if one does."""
        output = self.spec.outputs[name_in(key)]
        return (
            output.compare if not output.compare_if or output.compare_if.holds(self.attrs) else None
        )

    def updated(self, key: str) -> str | None:
        """The key of the input that this output is written into."""
        target = self.spec.outputs[name := name_in(key)].updates
        return target and target + key.removeprefix(name)

    def is_mixed(self, tested: str) -> bool:
        """Whether a tensor that could have the dtype under test has another, in a valid call."""
        if self.raises:
            return False
        found = [
            info.dtype or T
            for key, info in self.input_infos.items()
            if T in (dtypes := self.spec.inputs[name_in(key)].dtypes)
            and (info.dtype or T) in dtypes
        ]
        for key in self.constraints:
            if len(dtypes := self.spec.outputs[name_in(key)].dtypes) > 1 and T in dtypes:
                found.append(self.output_dtype(key, tested))
        return not set(found) <= {T, tested}

    def differentiable(self, tested: str) -> tuple[str, ...]:
        """The inputs that it supplies, and that have a gradient in their dtype."""
        keys = [key for key in self.input_infos if self.input_dtype(key, tested) not in FLOATS]
        without = set() if self.raises else set(map(name_in, keys))
        return tuple(n for n in self.given if self.spec.inputs[n].has_gradient and n not in without)

    def under(self, tested: str) -> "Case":
        """Without the gradients that do not exist in this dtype."""
        if tested in FLOATS:
            return self
        able = self.differentiable(tested)
        return replace(self, grad=tuple(name for name in self.grad if name in able))

    def rule(self, dtype: str) -> Rule:
        """An op with no float input is judged like float64, if it has a float output at all."""
        return self.rules.get(dtype) or self.rules.get("float64") or Rule()
