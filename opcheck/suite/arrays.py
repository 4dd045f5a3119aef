"""Values that are written out: `data` in a YAML file, or a .npy `file` beside it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from opcheck.suite.source import Source
from opcheck.tensors.ragged import Array


@dataclass(frozen=True)
class NpyFile:
    """Stands for a file's array until it is needed; pickled, it travels as the array."""

    path: Path
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def __array__(self, dtype: Any = None, copy: Any = None) -> Array:
        return np.load(self.path, allow_pickle=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return np.asarray, (np.asarray(self),)


def written_values(source: Source, folder: Path) -> Array | NpyFile | None:
    """Raises ValueError if they are not a regular array of numbers."""
    if source.file is not None:
        return _npy_file(folder / source.file)
    return None if source.data is None else _array(source.data)


def _array(data: Any) -> Array:
    try:
        array = np.array(data)
    except ValueError:
        raise ValueError(
            "the rows of `data` differ in length; write sequences as one list of rows, with a `lod`"
        ) from None
    if array.dtype.kind not in "biuf":
        items = np.array(data, dtype=object).ravel()
        odd = next((item for item in items if not isinstance(item, int | float)), None)
        if odd is None and None not in items:
            return items.astype(np.float64).reshape(array.shape)
        raise ValueError(
            f"`data` holds {odd!r:.40}, which is not a number; "
            "separate numbers with commas, and write .nan and .inf with their dots"
        )
    return array


def _npy_file(path: Path) -> NpyFile:
    try:
        mapped = np.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, EOFError, OverflowError) as error:
        raise ValueError(
            f"{path} is not a .npy file of numbers ({error}); write it with numpy.save. "
            "Pickled objects are never loaded"
        ) from None
    if mapped.dtype.kind not in "biuf":
        raise ValueError(f"{path} holds {mapped.dtype}; save it as floats or integers")
    return NpyFile(path.resolve(), mapped.shape, mapped.dtype)
