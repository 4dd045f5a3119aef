"""What can vary between the calls of an op, with the levels at which real kernels go wrong."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from opcheck.cases.settings import label
from opcheck.expr.expression import Expression
from opcheck.generate.pairwise import Factor, Level
from opcheck.spec.shapes import ANY_AXES
from opcheck.spec.spec import Attr, Dim, Input, Spec

SIZES = (1, 7, 8, 9, 17, 33, 65, 129)  # around the widths of vectors and blocks
AXES = (
    (),
    (1,),
    (7,),
    (2, 8),
    (9, 2),
    (3, 17),
    (33, 1),
    (2, 3, 2, 5),
    (2, 3, 65),
    (129, 2),
    (129,),
)
COUNTS = (1, 2, 9)  # of sequences, and of tensors in a list
VALUES: dict[str, dict[str, Any]] = {
    "integers": {"integers": [-3, 4]},  # exact zeros, ties, and sums that are exact
    "large": {"uniform": [-120, 120]},  # exp overflows float32 at 89
    "tiny": {"uniform": [-1e-3, 1e-3]},  # an epsilon matters
    "large_mean": {"uniform": [999, 1001]},
    "negative": {"uniform": [-202, -198]},  # exp underflows, and a maximum must not start at 0
    # Nothing cancels, and an accumulator in a half type rounds every term the same way.
    "near_one": {"uniform": [1, 1.06]},
}
FAR_FROM_ZERO = ("large_mean", "negative")  # a half type keeps next to nothing of their spread
_EVERY_INPUT = ("integers", "near_one")
_LODS = (
    Level("mixed", family="short"),
    *(Level(name, family="empty") for name in ("empty_first", "empty_middle", "empty_last")),
    Level("ones", family="short"),
    Level("equal", kind="mixed", family="short"),
    Level("long"),
    Level("all_empty", alone=True),
    Level("longer", alone=True),
)


@dataclass(frozen=True)
class Change:
    """What a level does to a case."""

    dims: dict[str, Any] = field(default_factory=dict)
    attrs: dict[str, Any] = field(default_factory=dict)
    inputs: dict[str, dict[str, Any]] = field(default_factory=dict)
    supplies: str | None = None


def factors_of(spec: Spec) -> list[Factor]:
    """Without what was `added`, which would change the combinations and so the ids."""
    attrs = {name: each for name, each in spec.attrs.items() if not each.added}
    inputs = {name: each for name, each in spec.inputs.items() if not each.added}
    added = {
        n for each in spec.inputs.values() if each.added for v in each.variants for n in v.names
    }
    added -= {n for each in inputs.values() for v in each.variants for n in v.names}
    found = [
        *(_attr_factor(name, attr) for name, attr in attrs.items()),
        *(factor for name, each in inputs.items() for factor in _input_factors(name, each)),
        *(_size_factor(spec, name) for name in free_symbols(spec) if name not in added),
        Factor("values", [Level("usual", Change()), *_value_levels(spec)]),
    ]
    return [factor for factor in found if len(factor.levels) > 1 or factor.levels[0].value.attrs]


def free_symbols(spec: Spec) -> list[str]:
    """The sizes that neither a LoD nor an expression decides."""
    rows = {
        variant.shape[0].text
        for each in spec.inputs.values()
        for variant in each.variants
        if variant.lod and variant.shape and isinstance(variant.shape[0], Expression)
    }
    dense = {
        n for each in spec.inputs.values() for v in each.one_of or [] if not v.lod for n in v.names
    }
    return [
        name
        for name in spec.symbols
        if (name not in rows or name in dense)
        and not isinstance(spec.dims.get(name, Dim()).default, Expression)
    ]


def counting_symbols(spec: Spec) -> set[str]:
    """The symbols that count sequences, or the tensors of a list."""
    counts = [each.count for each in spec.inputs.values() if each.count]
    for variant in (variant for each in spec.inputs.values() for variant in each.variants):
        counts += variant.lod if isinstance(variant.lod, tuple) else []
    return {name for count in counts for name in count.names}


def free_inputs(spec: Spec) -> list[str]:
    """The float inputs whose values the spec leaves open. The first is taken for the data."""
    return [name for name in float_inputs(spec) if not spec.inputs[name].kind]


def float_inputs(spec: Spec) -> list[str]:
    """One that the op writes into, such as a cache, comes after the data that is written."""
    updated = {target for _, target in spec.updates}
    names = [name for name, each in spec.inputs.items() if each.is_float]
    return sorted(
        names, key=lambda name: (spec.inputs[name].optional and bool(updated), name in updated)
    )


def has_own_lod(declared: Input) -> bool:
    return not declared.lengths and any(isinstance(v.lod, tuple) for v in declared.variants)


def values_change(spec: Spec, name: str) -> Change:
    inputs = free_inputs(spec)
    return Change(
        inputs=dict.fromkeys(inputs if name in _EVERY_INPUT else inputs[:1], VALUES[name])
    )


def _value_levels(spec: Spec) -> Iterator[Level]:
    for name in (
        ("integers", "large", "tiny", "large_mean", "negative") if free_inputs(spec) else ()
    ):
        kind = "large" if name in ("large_mean", "negative") else name
        yield Level(name, values_change(spec, name), kind=kind, alone=name == "tiny")


def _attr_factor(name: str, attr: Attr) -> Factor:
    values = {label(value): value for value in attr_values(attr)}
    levels = [Level(text, Change(attrs={name: value})) for text, value in values.items()]
    return Factor(name, levels or [Level("", Change())], is_switch=True)


def attr_values(attr: Attr) -> list[Any]:
    """The default, then zero, negative and extreme values."""
    default = [] if attr.required else [attr.default]
    if attr.edges is not None:
        return default + attr.edges
    if attr.choices or attr.type == "bool":
        return default + (attr.choices or [False, True])
    if attr.range:
        low, high = attr.range if attr.type == "float" else map(int, attr.range)
        if attr.type == "ints":
            width = len(attr.default or [0, 0])
            mixed = ([low, high] * width)[:width], ([high, low] * width)[:width]
            return [*default, *mixed, [high] * width]
        middle = (low + high) / 2 if attr.type == "float" else (low + high + 1) // 2
        first = [middle] if attr.default is None else []
        return [*default, *first, *([0 * low] if low < 0 < high else []), low, high]
    if attr.type == "float":
        # A small default is an epsilon, for which zero and negative values mean nothing.
        usual = attr.default or 1.0
        return default + ([100 * usual] if abs(usual) < 0.01 else [usual / 2, 0.0, -usual])
    if attr.type == "int":
        return [*default, 2 if attr.default is None else attr.default + 1]
    return default


def _input_factors(name: str, declared: Input) -> Iterator[Factor]:
    def setting(key: str, value: Any) -> Change:
        return Change(inputs={name: {key: value}})

    if declared.optional:
        levels = [Level("absent", Change()), Level("given", Change(supplies=name))]
        yield Factor(name, levels, is_switch=True)
    if declared.one_of:
        names = ["ragged" if variant.lod else "dense" for variant in declared.one_of]
        levels = [
            Level(text if names.count(text) == 1 else f"{text}{n}", setting("variant", n))
            for n, text in enumerate(names)
        ]
        yield Factor(name, levels, is_switch=True)
    if has_own_lod(declared):
        levels = [
            Level(
                lod.label, setting("lod", {"pattern": lod.label}), lod.kind, lod.family, lod.alone
            )
            for lod in _LODS[1:]
        ]
        yield Factor(f"{name}.lod", [Level("mixed", Change(), family="short"), *levels], about=name)
    if not declared.is_float and declared.integers:
        ends = [("low", at) for at in ("first", "middle", "last", "all")] + [("high", "all")]
        levels = [
            Level(
                f"{end}_{at}",
                setting("set", [{"at": at, "value": end}]),
                family=end,
                alone=(end, at) == ("low", "all"),
            )
            for end, at in ends
        ]
        yield Factor(f"{name}.values", [Level("usual", Change()), *levels])


def _size_factor(spec: Spec, name: str) -> Factor:
    dim = spec.dims.get(name, Dim())
    usual = AXES if name in spec.axes else COUNTS if name in counting_symbols(spec) else SIZES
    sizes = list(allowed(dim, usual)) if dim.edges is None else dim.edges
    levels = [
        Level(label(size), Change(dims={name: size}), kind=_size_kind(size))
        for size in sizes
        if size != dim.default
    ]
    return Factor(
        symbol_label(spec, name), [Level("usual", Change(), kind="small"), *levels], about=name
    )


def symbol_label(spec: Spec, name: str) -> str:
    """What a case's id calls it."""
    return name if name != ANY_AXES else "shape" if "axes" in spec.attrs else "axes"


def allowed(dim: Dim, sizes: Iterable[Any]) -> Iterator[Any]:
    least = dim.range[0] if dim.range else 0
    fewest, most = dim.rank or (0, 64)
    for size in sizes:
        if isinstance(size, int) and size >= least:
            yield size
        elif isinstance(size, tuple) and fewest <= len(size) <= most:
            yield tuple(max(each, least) for each in size)


def _size_kind(size: int | tuple[int, ...]) -> str:
    largest = size if isinstance(size, int) else max(size, default=1)
    return "one" if largest <= 1 else "small" if largest <= 8 else "tail"
