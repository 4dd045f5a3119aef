"""What a case writes of one input tensor, checked as far as it can be without the others."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from opcheck.cases.case import Offsets
from opcheck.cases.limits import Limits
from opcheck.cases.raw_case import RawLod, RawTensor
from opcheck.errors import KeyPath, shown
from opcheck.expr.expression import Expression
from opcheck.formats.arrays import NpyFile, shape_of
from opcheck.formats.model import ErrorLocation, Problems, invalid, path_of
from opcheck.spec.distribution import Distribution
from opcheck.spec.shapes import Axes
from opcheck.spec.spec import Input, Spec, Variant
from opcheck.spec.tensor_dtype import T
from opcheck.tensors import lod
from opcheck.tensors.dtypes import ANY_FLOAT, FLOATS, cast, widen
from opcheck.tensors.ragged import Array

UNWRITTEN = RawTensor.model_construct()
_OR_RAISES = "or add `raises: true` to test the refusal"


@dataclass(frozen=True)
class CaseContext:
    """What the tensors of one case share."""

    spec: Spec
    folder: Path
    lenient: bool  # a case with `raises` goes to the backend as written
    limits: Limits


@dataclass
class ParsedInput:
    """None stands for what the case leaves to be generated."""

    place: KeyPath
    entry: RawTensor
    source: Distribution
    values: Array | NpyFile | None
    shape: tuple[int, ...] | None
    offsets: Offsets | None  # empty with `lod: null`
    dtype: str | None  # None: the one under test
    variants: list[Variant]  # those that it may be


def read_input(
    name: str, written: RawTensor | list[RawTensor], context: CaseContext
) -> list[ParsedInput]:
    """One per tensor that is written. Raises InvalidEntry."""
    declared, place = context.spec.inputs[name], ("inputs", name)
    if not isinstance(written, list):
        return [_read(written, declared, place, context)]
    if declared.count is None:
        raise invalid(place, "this is one tensor, not a list; for values write {data: [...]}")
    context.limits.tensors(len(written), place)
    tensors, found = [], Problems()
    for index, entry in enumerate(written):
        with found:
            tensors.append(_read(entry, declared, (*place, index), context))
    found.raise_any()
    return tensors


def _read(entry: RawTensor, declared: Input, place: KeyPath, context: CaseContext) -> ParsedInput:
    source = entry if entry.kind else declared
    parsed = ParsedInput(place, entry, source, None, None, None, declared.dtype, declared.variants)
    if not entry.model_fields_set and declared.data is None and declared.file is None:
        return parsed
    folder = context.folder if source is entry else context.spec.path.parent
    found = Problems()
    with found:
        parsed.values, parsed.shape = written_values(
            source, entry.shape, folder, place, context.limits
        )
    with found, ErrorLocation(*place, "lod"):
        parsed.offsets = written_offsets(entry, context.lenient)
    if not found:
        with found:
            parsed.variants = _variants(parsed, declared, context.lenient)
    if not context.lenient:
        with found:
            check_rows(parsed.shape, parsed.offsets, place)
    with found:
        parsed.dtype = (
            _dtype_as_written(parsed)
            if context.lenient
            else _dtype(parsed, declared, context.spec.dtypes)
        )
    found.raise_any()
    return parsed


def written_values(
    source: Distribution,
    written_shape: list[int] | None,
    folder: Path,
    place: KeyPath,
    limits: Limits,
) -> tuple[Array | NpyFile | None, tuple[int, ...] | None]:
    """The values and the shape, where they are written. Raises InvalidEntry."""
    with ErrorLocation(*place, "file"):
        values = source.written(folder)
    if written_shape is not None:
        limits.shape(written_shape, (*place, "shape"))
    if values is not None:
        limits.shape(values.shape, (*place, source.kind or "data"))
    with ErrorLocation(*place, "shape"):
        return values, shape_of(values, written_shape)


def written_offsets(entry: RawTensor, lenient: bool = False) -> Offsets | None:
    """Raises ValueError for a LoD that contradicts itself."""
    written: RawLod | None = entry.lod
    if written is None:
        return () if "lod" in entry.model_fields_set else None
    if written.offsets is not None:
        if not lenient:
            lod.from_offsets(written.offsets)
        return tuple(map(tuple, written.offsets))
    if written.lengths is not None:
        return lod.to_offsets(written.lengths if lenient else lod.from_lengths(written.lengths))
    return None


def check_rows(shape: tuple[int, ...] | None, offsets: Offsets | None, place: KeyPath) -> None:
    if offsets and shape is not None and shape[:1] != offsets[-1][-1:]:
        has = f"has {shape[0]} rows" if shape else "is a scalar"
        text = f"the lengths add up to {offsets[-1][-1]}, but {path_of(place)} {has}"
        raise invalid((*place, "lod"), f"{text}; make them agree")


def rank_fits(variant: Variant, shape: tuple[int, ...] | None) -> bool:
    items = variant.shape or []
    fixed = sum(not isinstance(item, Axes) for item in items)
    return shape is None or len(shape) == fixed or (len(shape) > fixed and fixed < len(items))


def _lod_fits(variant: Variant, parsed: ParsedInput) -> bool:
    if isinstance(variant.lod, str):
        return True  # that depends on the other input
    if parsed.offsets is not None:
        return len(variant.lod or ()) == len(parsed.offsets)
    return parsed.entry.lod is None or variant.lod is not None


def _variants(parsed: ParsedInput, declared: Input, lenient: bool) -> list[Variant]:
    variants, chosen = declared.variants, parsed.entry.variant
    if chosen is not None:
        if chosen >= len(variants):
            raise invalid((*parsed.place, "variant"), f"choose from 0 to {len(variants) - 1}")
        variants = [variants[chosen]]
    fitting = [
        each for each in variants if _lod_fits(each, parsed) and rank_fits(each, parsed.shape)
    ]
    if not fitting and not lenient:
        raise invalid(parsed.place, _misfit(parsed, variants))
    if parsed.shape is None or parsed.entry.lod is not None:
        return fitting or variants
    # A shape without a LoD is dense if it can be; in an invalid call, even at the wrong rank.
    dense = [each for each in fitting if not each.lod]
    if lenient and not dense:
        dense = [each for each in variants if not each.lod]
    return dense or fitting or variants


def _misfit(parsed: ParsedInput, variants: list[Variant]) -> str:
    def levels(count: int) -> str:
        return f"{count} LoD level{'s' * (count > 1)}" if count else "no LoD"

    def wanted(variant: Variant) -> str:
        shared = isinstance(variant.lod, str) and f"the LoD of {variant.lod}"
        return f"{variant.shape} with {shared or levels(len(variant.lod or ()))}"

    has = [] if parsed.shape is None else [f"shape {list(parsed.shape)}"]
    if parsed.offsets is not None or parsed.entry.lod:
        has.append("a LoD" if parsed.offsets is None else levels(len(parsed.offsets)))
    text = f"it has {' and '.join(has)}, but the spec wants {' or '.join(map(wanted, variants))}"
    return f"{text}; correct it, {_OR_RAISES}"


def _dtype(parsed: ParsedInput, declared: Input, tested: list[str]) -> str | None:
    written = parsed.entry.dtype
    if isinstance(declared.written_dtype, Expression):
        return parsed.dtype  # it is decided once the attributes and the other inputs are known
    if written is None or written in declared.dtypes:
        dtype = written or declared.dtypes[0]
    elif declared.dtype is None and (written in FLOATS or written in tested):
        dtype = T  # this narrows the case's dtypes instead
    elif declared.alternatives or written == T:
        text = f"the spec wants {' or '.join(declared.dtypes)} here; write that, {_OR_RAISES}"
        raise invalid((*parsed.place, "dtype"), text)
    elif (written in ANY_FLOAT) != declared.is_float or declared.dtype is None:
        wanted = declared.dtype or (
            "the dtype under test" if written in ANY_FLOAT else "a float dtype"
        )
        text = f"the spec wants {wanted} here; write that, {_OR_RAISES}"
        raise invalid((*parsed.place, "dtype"), text)
    else:
        dtype = written
    picked = replace(parsed, dtype=None if dtype == T else dtype)
    check_values(picked, is_flexible=bool(declared.alternatives), takes_bool="bool" in tested)
    return picked.dtype


def check_values(parsed: ParsedInput, is_flexible: bool, takes_bool: bool = False) -> None:
    """Raises InvalidEntry unless its values suit its dtype."""
    values, dtype = parsed.values, parsed.dtype
    place = (*parsed.place, parsed.source.kind or "data")
    if dtype is None or dtype in ANY_FLOAT:
        if values is not None and values.dtype == bool and not takes_bool:
            raise invalid(place, "it holds true and false, but the input is a float; write numbers")
    elif parsed.entry.kind in ("uniform", "normal") and not is_flexible:
        raise invalid(place, f"it draws floats, but the input is {dtype}; use `integers`")
    elif values is not None and (odd := first_misfit(values, dtype)) is not None:
        raise invalid(place, f"{shown(odd)} is no {dtype}; correct it, {_OR_RAISES}")


def _dtype_as_written(parsed: ParsedInput) -> str | None:
    if written := parsed.entry.dtype:
        return None if written == T else written
    if parsed.dtype is None or parsed.dtype in ANY_FLOAT or parsed.values is None:
        return parsed.dtype
    return parsed.dtype if first_misfit(parsed.values, parsed.dtype) is None else None


def first_misfit(values: Array | NpyFile, dtype: str) -> float | None:
    """Of an integer dtype."""
    array = np.asarray(values)
    misfits = array[array != widen(cast(array, dtype))]
    return misfits[0].item() if misfits.size else None
