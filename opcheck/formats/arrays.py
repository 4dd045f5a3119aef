"""Values that are written out: `data` in a YAML file, or a .npy `file` beside it."""

import math
import warnings
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from opcheck.errors import KeyPath, shown, unknown
from opcheck.formats.model import wrong_at
from opcheck.tensors.ragged import Array


@dataclass(frozen=True)
class NpyFile:
    """Stands for a file's array until it is needed; pickled, it travels as the array."""

    path: Path
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        stored = np.load(self.path, allow_pickle=False)
        return stored.astype(stored.dtype.newbyteorder("="), order="C", copy=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return np.asarray, (np.asarray(self),)


def npy_file(path: Path) -> NpyFile:
    """Reads only the header. Raises ValueError unless it is a whole array of numbers."""
    try:
        if not path.is_file():
            others = [each.name for each in path.parent.glob("*.npy")]
            hint = unknown("file", path.name, others) if others else "no such file"
            raise FileNotFoundError(0, f"{hint} (the path starts beside the YAML file)")
        with warnings.catch_warnings(action="ignore"):
            mapped = np.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except Exception as error:  # a damaged header raises whatever Python's parser does
        raise ValueError(
            f"{path} is not a whole .npy file of numbers ({error}); write it with numpy.save. "
            "Pickled objects are never loaded"
        ) from None
    if mapped.dtype.kind not in "biuf":
        raise ValueError(f"{path} holds {mapped.dtype}; save it as floats or integers")
    return NpyFile(path.resolve(), mapped.shape, mapped.dtype)


def array_of(data: Any) -> Array:
    """Validates `data`, and places a mistake at the first row or element that is wrong."""
    shape: list[int] = []
    items = [data]
    while items and isinstance(items[0], list):
        width = len(items[0])
        for index, item in enumerate(items):
            if not isinstance(item, list) or len(item) != width:
                found = f"{len(item)} values" if isinstance(item, list) else shown(item)
                raise wrong_at(
                    _place(index, shape),
                    f"expected a row of {width} like the first, but found {found}; "
                    "write sequences as one list of equal rows, with a `lod`",
                )
        shape.append(width)
        items = list(chain.from_iterable(items))
    for index, item in enumerate(items):
        if not isinstance(item, int | float):
            raise wrong_at(
                _place(index, shape),
                f"{shown(item)} is not a number; "
                "separate numbers with commas, and write .nan and .inf with their dots",
            )
    array = np.array(items)
    return (array.astype(np.float64) if array.dtype == object else array).reshape(shape)


def _place(index: int, shape: list[int]) -> KeyPath:
    return tuple(map(int, np.unravel_index(index, shape)))


def shape_of(values: Array | NpyFile | None, written: list[int] | None) -> tuple[int, ...] | None:
    """Raises ValueError if they disagree. One number fills any shape, and a flat list is folded."""
    shape = None if written is None else tuple(written)
    if values is None or values.shape == ():
        return shape
    if shape is None:
        return values.shape
    # Nested lists cannot show the axes that follow an empty one.
    visible = shape[: shape.index(0) + 1] if 0 in shape else shape
    if values.shape not in (shape, visible, (math.prod(shape),)):
        text = f"it says {shown(shape)}, but the values have shape {shown(values.shape)}"
        raise ValueError(f"{text}; correct one, or drop `shape`")
    return shape


def filled(values: Array | NpyFile, shape: tuple[int, ...]) -> Array:
    array = np.asarray(values)
    return array.reshape(shape) if array.ndim else np.full(shape, array)
