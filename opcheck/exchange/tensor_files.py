"""Tensors in safetensors files, under the names that the protocol gives them."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import safetensors
import safetensors.numpy

from opcheck.tensors.dtypes import carried, numpy_dtype
from opcheck.tensors.ragged import Array, Tensor, offsets_of, values_of

_DTYPES = {
    "BOOL": "bool",
    "BF16": "bfloat16",
    "F8_E4M3": "float8_e4m3fn",
    "F8_E5M2": "float8_e5m2",
    "F8_E8M0": "float8_e8m0fnu",
    **{f"F{bits}": f"float{bits}" for bits in (16, 32, 64)},
    **{f"I{bits}": f"int{bits}" for bits in (8, 16, 32, 64)},
    **{f"U{bits}": f"uint{bits}" for bits in (8, 16, 32, 64)},
}


def stored_name(key: str) -> str:
    """`xs[0]` is stored as `xs.0`."""
    return key.replace("[", ".").removesuffix("]")


def offsets_name(name: str, level: int) -> str:
    return f"{name}.offsets.{level}"


def stored(tensors: Mapping[str, Tensor], prefix: str = "") -> dict[str, Array]:
    """The arrays that a file holds for these tensors."""
    arrays = {}
    for key, tensor in tensors.items():
        name = prefix + stored_name(key)
        arrays[name] = np.asarray(carried(values_of(tensor)), order="C")
        for level, offsets in enumerate(offsets_of(tensor)):
            arrays[offsets_name(name, level)] = np.asarray(offsets, order="C")
    return arrays


def write_arrays(path: Path, arrays: dict[str, Array]) -> None:
    """Raises OSError."""
    # Not `save_file`, whose files only their owner can read.
    path.write_bytes(safetensors.numpy.save(arrays))


def read_arrays(path: Path) -> dict[str, Array]:
    """Raises OSError, or ValueError with a text that follows the file's name."""
    try:
        # Not `safetensors.numpy.load`, which knows neither bfloat16 nor the 8-bit floats.
        entries = safetensors.deserialize(path.read_bytes())
    except safetensors.SafetensorError as error:
        detail = str(error).removeprefix("Error while deserializing: ")[:300]
        raise ValueError(f"is cut short, too long or no safetensors file ({detail})") from None
    arrays = {}
    for name, entry in sorted(entries, key=lambda pair: pair[0]):
        if (dtype := _DTYPES.get(entry["dtype"])) is None:
            raise ValueError(f"holds {name} as {entry['dtype']}, which the protocol does not use")
        values = np.frombuffer(entry["data"], numpy_dtype(dtype)).reshape(entry["shape"])
        arrays[name] = np.asarray(values.view(np.uint8) != 0) if dtype == "bool" else values
    return arrays


def read_metadata(path: Path) -> dict[str, str]:
    """Of a file that `read_arrays` has read."""
    with safetensors.safe_open(path, "np") as file:
        return file.metadata() or {}
