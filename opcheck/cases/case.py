"""A case with every size worked out. Its values are generated later, from the seed."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from opcheck.formats.arrays import NpyFile
from opcheck.spec.distribution import Distribution, Overwrite
from opcheck.spec.spec import Spec
from opcheck.spec.tolerance import Rule
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor
from opcheck.tensors.view import View

Offsets: TypeAlias = tuple[tuple[int, ...], ...]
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
    in_series: bool = False  # its file turns edges on, so it has many cases beside it
    max_dtypes: int | None = None  # for each kernel: the first so many of `dtypes` that it has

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
    def given(self) -> list[str]:
        """The names of the inputs that it supplies."""
        return list(dict.fromkeys([*map(name_in, self.input_infos), *self.counts]))

    @property
    def needs(self) -> list[str]:
        """What a kernel must take to run it: its inputs, and attributes off their default."""
        attrs = self.spec.attrs
        changed = [n for n, v in self.attrs.items() if attrs[n].required or v != attrs[n].default]
        return [*self.given, *changed]

    @property
    def constants(self) -> dict[str, Any]:
        """The arguments that are not tensors: attributes, absent inputs and empty lists."""
        absent = dict.fromkeys(self.spec.inputs.keys() - self.given)
        return self.attrs | absent | {name: [] for name, n in self.counts.items() if not n}

    def dtypes_among(self, available: Collection[str]) -> list[str]:
        """Those in which it runs, on a kernel that has these."""
        return [dtype for dtype in self.dtypes if dtype in available][: self.max_dtypes]

    def rule(self, dtype: str) -> Rule:
        """An op with no float input is judged like float64, if it has a float output at all."""
        return self.rules.get(dtype) or self.rules.get("float64") or Rule()
