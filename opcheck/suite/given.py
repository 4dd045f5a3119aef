"""What a case writes of one input tensor, checked as far as it can be without the others."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from opcheck.suite.arrays import NpyFile, shape_of
from opcheck.suite.case import Offsets
from opcheck.suite.entry import LodEntry, TensorEntry
from opcheck.suite.fields import Axes
from opcheck.suite.limits import Limits
from opcheck.suite.mistakes import Place, shown
from opcheck.suite.source import Source
from opcheck.suite.spec import Input, Spec, Variant
from opcheck.suite.validation import Blame, Findings, invalid, path_of
from opcheck.tensors import lod
from opcheck.tensors.dtypes import FLOATS, cast
from opcheck.tensors.ragged import Array

UNWRITTEN = TensorEntry.model_construct()
_OR_RAISES = "or add `raises: true` to test the refusal"


@dataclass(frozen=True)
class Setting:
    """What the tensors of one case share."""

    spec: Spec
    folder: Path
    lenient: bool  # a case with `raises` goes to the backend as written
    limits: Limits


@dataclass
class Given:
    """None stands for what the case leaves to be generated."""

    place: Place
    entry: TensorEntry
    source: Source
    values: Array | NpyFile | None
    shape: tuple[int, ...] | None
    offsets: Offsets | None  # empty with `lod: null`
    dtype: str | None  # None: the one under test
    variants: list[Variant]  # those that it may be


def read_input(name: str, written: TensorEntry | list[TensorEntry], at: Setting) -> list[Given]:
    """One per tensor that is written. Raises Invalid."""
    declared, place = at.spec.inputs[name], ("inputs", name)
    if not isinstance(written, list):
        return [_read(written, declared, place, at)]
    if declared.count is None:
        raise invalid(place, "this is one tensor, not a list; for values write {data: [...]}")
    at.limits.tensors(len(written), place)
    tensors, found = [], Findings()
    for index, entry in enumerate(written):
        with found:
            tensors.append(_read(entry, declared, (*place, index), at))
    found.raise_any()
    return tensors


def _read(entry: TensorEntry, declared: Input, place: Place, at: Setting) -> Given:
    source = entry if entry.kind else declared
    given = Given(place, entry, source, None, None, None, declared.dtype, declared.variants)
    if not entry.model_fields_set and declared.data is None and declared.file is None:
        return given
    folder = at.folder if source is entry else at.spec.path.parent
    found = Findings()
    with found:
        given.values, given.shape = written_values(source, entry.shape, folder, place, at.limits)
    with found, Blame(*place, "lod"):
        given.offsets = written_offsets(entry, at.lenient)
    if not found:
        with found:
            given.variants = _variants(given, declared, at.lenient)
    if not at.lenient:
        with found:
            check_rows(given.shape, given.offsets, place)
    with found:
        given.dtype = _dtype_as_written(given) if at.lenient else _dtype(given, declared)
    found.raise_any()
    return given


def written_values(
    source: Source, written_shape: list[int] | None, folder: Path, place: Place, limits: Limits
) -> tuple[Array | NpyFile | None, tuple[int, ...] | None]:
    """The values and the shape, where they are written. Raises Invalid."""
    with Blame(*place, "file"):
        values = source.written(folder)
    if written_shape is not None:
        limits.shape(written_shape, (*place, "shape"))
    if values is not None:
        limits.shape(values.shape, (*place, source.kind or "data"))
    with Blame(*place, "shape"):
        return values, shape_of(values, written_shape)


def written_offsets(entry: TensorEntry, lenient: bool = False) -> Offsets | None:
    """Raises ValueError for a LoD that contradicts itself."""
    written: LodEntry | None = entry.lod
    if written is None:
        return () if "lod" in entry.model_fields_set else None
    if written.offsets is not None:
        if not lenient:
            lod.from_offsets(written.offsets)
        return tuple(map(tuple, written.offsets))
    if written.lengths is not None:
        return lod.to_offsets(written.lengths if lenient else lod.from_lengths(written.lengths))
    return None


def check_rows(shape: tuple[int, ...] | None, offsets: Offsets | None, place: Place) -> None:
    if offsets and shape is not None and shape[:1] != offsets[-1][-1:]:
        has = f"has {shape[0]} rows" if shape else "is a scalar"
        text = f"the lengths add up to {offsets[-1][-1]}, but {path_of(place)} {has}"
        raise invalid((*place, "lod"), f"{text}; make them agree")


def rank_fits(variant: Variant, shape: tuple[int, ...] | None) -> bool:
    items = variant.shape or []
    fixed = sum(not isinstance(item, Axes) for item in items)
    return shape is None or len(shape) == fixed or (len(shape) > fixed and fixed < len(items))


def _lod_fits(variant: Variant, given: Given) -> bool:
    if isinstance(variant.lod, str):
        return True  # that depends on the other input
    if given.offsets is not None:
        return len(variant.lod or ()) == len(given.offsets)
    return given.entry.lod is None or variant.lod is not None


def _variants(given: Given, declared: Input, lenient: bool) -> list[Variant]:
    variants, chosen = declared.variants, given.entry.variant
    if chosen is not None:
        if chosen >= len(variants):
            raise invalid((*given.place, "variant"), f"choose from 0 to {len(variants) - 1}")
        variants = [variants[chosen]]
    fitting = [each for each in variants if _lod_fits(each, given) and rank_fits(each, given.shape)]
    if not fitting and not lenient:
        raise invalid(given.place, _misfit(given, variants))
    if given.shape is None or given.entry.lod is not None:
        return fitting or variants
    # A shape without a LoD is dense if it can be; in an invalid call, even at the wrong rank.
    dense = [each for each in fitting if not each.lod]
    if lenient and not dense:
        dense = [each for each in variants if not each.lod]
    return dense or fitting or variants


def _misfit(given: Given, variants: list[Variant]) -> str:
    def levels(count: int) -> str:
        return f"{count} LoD level{'s' * (count > 1)}" if count else "no LoD"

    def wanted(variant: Variant) -> str:
        shared = isinstance(variant.lod, str) and f"the LoD of {variant.lod}"
        return f"{variant.shape} with {shared or levels(len(variant.lod or ()))}"

    has = [] if given.shape is None else [f"shape {list(given.shape)}"]
    if given.offsets is not None or given.entry.lod:
        has.append("a LoD" if given.offsets is None else levels(len(given.offsets)))
    text = f"it has {' and '.join(has)}, but the spec wants {' or '.join(map(wanted, variants))}"
    return f"{text}; correct it, {_OR_RAISES}"


def _dtype(given: Given, declared: Input) -> str | None:
    entry, values = given.entry, given.values
    if entry.dtype and (entry.dtype in FLOATS) != declared.is_float:
        text = f"the spec wants {declared.dtype or 'a float dtype'} here; write that, {_OR_RAISES}"
        raise invalid((*given.place, "dtype"), text)
    # On an input that takes the dtype under test, a written one narrows the case's dtypes instead.
    dtype = declared.dtype and (entry.dtype or declared.dtype)
    place = (*given.place, given.source.kind or "data")
    if declared.is_float:
        if values is not None and values.dtype == bool:
            raise invalid(place, "it holds true and false, but the input is a float; write numbers")
    elif entry.kind in ("uniform", "normal"):
        raise invalid(place, f"it draws floats, but the input is {dtype}; use `integers`")
    elif values is not None and (odd := _first_misfit(values, dtype or "")) is not None:
        raise invalid(place, f"{shown(odd)} is no {dtype}; correct it, {_OR_RAISES}")
    return dtype


def _dtype_as_written(given: Given) -> str | None:
    if given.entry.dtype or given.dtype is None or given.dtype in FLOATS or given.values is None:
        return given.entry.dtype or given.dtype
    return given.dtype if _first_misfit(given.values, given.dtype) is None else None


def _first_misfit(values: Array | NpyFile, dtype: str) -> float | None:
    array = np.asarray(values)
    misfits = array[array != cast(array, dtype)]
    return misfits[0].item() if misfits.size else None
