"""What a module of `aten/` uses to say how an ATen call is written as a call of an op.

    same("silu")                                    # an op with ATen's name and arguments
    same("sum.dim_IntList", op="reduce_sum")        # one overload, and an op of another name

    @translates("gelu")                             # every overload
    def gelu(self, approximate):                    # arguments by the names in ATen's schema
        return Call("gelu", x=self, approximate=approximate == "tanh")

The `out=`, in-place and `_foreach_` forms follow from the functional one, unless they have a
translation of their own. A call is not covered if it has an argument off its default that the
translation does not name, or if its case breaks the spec, so a translation need not check either.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import Parameter, signature
from typing import Any, Self, TypeVar

from torch import Tensor

from opcheck.errors import shown
from opcheck.spec.registry import Specs
from opcheck.spec.spec import Spec

# These say where a result goes or which algorithm may be used, and never what its values are.
_IMMATERIAL = frozenset(
    {"device", "layout", "pin_memory", "memory_format", "non_blocking", "cudnn_enable"}
    | {"cudnn_enabled", "implicit"}
)
_USUAL_NAMES = {
    "self": ("x",),
    "input": ("x",),
    "other": ("y",),
    "dim": ("axis", "axes"),
    "dims": ("axes",),
    "keepdim": ("keepdims",),
}
_Function = TypeVar("_Function", bound=Callable[..., Any])
_specs = cache(Specs)


class NotCovered(Exception):
    """No case can stand for this call. The text says why, as in "it has dropout"."""

    def __init__(self, reason: str, counted_as: str | None = None) -> None:
        """With `counted_as`, a fused call is missing under that name, and is not split."""
        super().__init__(reason)
        self.counted_as = counted_as


def require(condition: object, reason: str) -> None:
    if not condition:
        raise NotCovered(reason)


def spec_of(op: str) -> Spec:
    require(op in _specs(), f"there is no op {op}")
    return _specs()[op]


@dataclass(frozen=True)
class Values:
    """An input whose values must be more than like those seen, for the call to be valid."""

    tensor: Tensor
    keys: Mapping[str, Any] | None  # None: the very values


def exact(tensor: Tensor) -> Values:
    """Stores the values. For offsets, lengths and counts, and never for weights or token ids."""
    return Values(tensor, None)


def drawn(tensor: Tensor, **keys: Any) -> Values:
    """Takes a case's keys, such as `integers=[0, 8], unique=True`. With none, the spec decides.

    With only a `lod`, the values are like those seen.
    """
    return Values(tensor, keys)


class Call:
    """A call of an op, with its inputs and attributes by the names in its spec.

    An input is a tensor or a view of one, a list of tensors, `exact(...)`, `drawn(...)`, a number
    (a 0-d tensor) or None (absent). An attribute may also be a torch dtype or a 0-d tensor.
    """

    def __init__(self, op: str, /, **arguments: Any) -> None:
        self.op, self.arguments = op, arguments
        self.dtype: Any = None
        self.counter = ""
        self.grad: list[str] | None = None  # None: the inputs that require one
        self.outputs_of: Callable[[Any], Any] = lambda result: result

    def under(self, dtype: Any) -> Self:
        """Sets the dtype under test, where no input shows it."""
        self.dtype = dtype
        return self

    def counting(self, attribute: str) -> Self:
        """Names an integer that changes with every step, and is not worth a case each time."""
        self.counter = attribute
        return self

    def returning(self, outputs_of: Callable[[Any], Any]) -> Self:
        """Takes a function from torch's result to the op's outputs, in order or as a dict.

        Without one, torch's results are the op's outputs in order, and any further ones are
        ignored. An output with `updates` is read from its input.
        """
        self.outputs_of = outputs_of
        return self


@dataclass(frozen=True)
class Arguments:
    """Those of one ATen call, by the names in its schema and with the defaults filled in."""

    values: dict[str, Any]
    defaults: frozenset[str]  # the names of those that are at their default

    def require_default(self, name: str) -> None:
        value = self.values[name]
        what = "" if isinstance(value, Tensor) else f"={shown(value)}"
        require(name in self.defaults or name in _IMMATERIAL, f"the op has no {name}{what}")


Translation = Callable[[Arguments], Call | list[Call]]
TRANSLATIONS: dict[str, Translation] = {}  # by `name` or `name.overload`
FUSED: set[str] = set()


def translates(*names: str, fused: bool = False) -> Callable[[_Function], _Function]:
    """Registers a function that returns a Call or a list of them, or raises NotCovered.

    A name is `add` for all overloads, or `add.Tensor` or `max.default` for one, which goes first.
    A parameter that only some overloads have needs a default.

    `fused` is for an ATen op that torch splits into others, such as `linear`. The call is then
    recorded whole. If it is not covered, its parts are recorded instead.
    """

    def register(function: _Function) -> _Function:
        parameters = signature(function).parameters
        takes_all = any(each.kind is Parameter.VAR_KEYWORD for each in parameters.values())

        def translation(arguments: Arguments) -> Call | list[Call]:
            taken = {n: v for n, v in arguments.values.items() if takes_all or n in parameters}
            for name in arguments.values:
                if name not in taken:
                    arguments.require_default(name)
            return function(**taken)

        for name in names:
            _register(name, translation, fused)
        return function

    return register


def same(*names: str, op: str | None = None, fused: bool = False, **renamed: str | None) -> None:
    """Registers ATen ops whose arguments go to the op as they are. It has their name, or is `op`.

    `self` and `input` become `x`, `other` `y`, `dim` and `dims` `axis` or `axes`, and `keepdim`
    `keepdims`. Rename any other as in `mat2="b"`. With `sparse_grad=None` it is ignored.
    """
    for name in names:
        _register(name, _by_name(op or name.partition(".")[0], renamed), fused)


def _by_name(op: str, renamed: Mapping[str, str | None]) -> Translation:
    def translation(arguments: Arguments) -> Call:
        spec, taken = spec_of(op), {}
        for name, value in arguments.values.items():
            options = [renamed[name]] if name in renamed else [name, *_USUAL_NAMES.get(name, ())]
            if known := [each for each in options if each in spec.inputs or each in spec.attrs]:
                taken[known[0] or name] = value
            elif options != [None]:
                arguments.require_default(name)
        return Call(op, **taken)

    return translation


def _register(name: str, translation: Translation, fused: bool) -> None:
    if TRANSLATIONS.setdefault(name, translation) is not translation:
        raise ValueError(f"{name} has two translations")
    if fused:
        FUSED.add(name)
