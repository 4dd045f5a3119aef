"""What a runner is asked in one folder: `call.json` and `inputs.safetensors`."""

import hashlib
import json
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from opcheck.cases.case import Case
from opcheck.exchange.tensor_files import read_arrays, stored, stored_name, write_arrays
from opcheck.interface.calls import Call
from opcheck.tensors.dtypes import name_of
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor, offsets_of, values_of

FORMAT = 1
CALL, INPUTS = "call.json", "inputs.safetensors"
COTANGENT, GRAD = "cotangent.", "grad."
_DECISIVE = ("format", "op", "kind", "dtype", "attrs", "wrt")


@dataclass(frozen=True)
class CallRequest:
    header: dict[str, Any]
    arrays: dict[str, Array]

    @cached_property
    def digest(self) -> str:
        """Of what is asked, however the two files happen to be laid out."""
        said = [self.header.get(key) for key in _DECISIVE]
        digest = hashlib.sha256(json.dumps(said, sort_keys=True).encode())
        for name, array in sorted(self.arrays.items()):
            digest.update(json.dumps([name, name_of(array.dtype), array.shape]).encode())
            digest.update(array.reshape(-1).view(np.uint8).data)
        return digest.hexdigest()[:32]

    def write(self, folder: Path) -> None:
        """Raises OSError."""
        folder.mkdir(parents=True)
        write_arrays(folder / INPUTS, self.arrays)
        (folder / CALL).write_text(json.dumps(self.header, allow_nan=False) + "\n", "ascii")

    @classmethod
    def read(cls, folder: Path) -> "CallRequest":
        """Raises OSError or ValueError."""
        return cls(dict(json.loads((folder / CALL).read_bytes())), read_arrays(folder / INPUTS))


def forward_request(case: Case, dtype: str, call: Call) -> CallRequest:
    outputs = {stored_name(key): _output(case, dtype, call, key) for key in call.outputs}
    header = _header(case, dtype, call, "forward") | {"outputs": outputs}
    return CallRequest(header, stored(call.inputs))


def backward_request(case: Case, dtype: str, call: Call) -> CallRequest:
    outputs = {GRAD + stored_name(key): _meta(values_of(call.inputs[key])) for key in asked(call)}
    header = _header(case, dtype, call, "backward") | {"wrt": list(call.wrt), "outputs": outputs}
    return CallRequest(header, stored(call.inputs) | stored(call.cotangents or {}, COTANGENT))


def asked(call: Call) -> list[str]:
    """The keys of the inputs whose gradients are wanted."""
    return [key for key in call.inputs if name_in(key) in call.wrt]


def _header(case: Case, dtype: str, call: Call, kind: str) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "op": call.op,
        "kind": kind,
        "dtype": dtype,
        "attrs": _finite(case.attrs),
        "case": case.id,
        "inputs": {stored_name(key): _meta(tensor) for key, tensor in call.inputs.items()},
    }


def _finite(value: Any) -> Any:
    """JSON has no infinity or NaN, and a strict parser would refuse the whole file."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _meta(tensor: Tensor) -> dict[str, Any]:
    values, levels = values_of(tensor), len(offsets_of(tensor))
    meta = {"shape": list(values.shape), "dtype": name_of(values.dtype)}
    return meta | {"levels": levels} if levels else meta


def _output(case: Case, dtype: str, call: Call, key: str) -> dict[str, Any]:
    """A shape that only the reference knows is an expected value, so it is not told."""
    meta, shapes = call.outputs[key], {each.shape for each in case.constraints.get(key, ())}
    shape = shapes.pop() if len(shapes) == 1 else None
    told: dict[str, Any] = {
        "shape": None if shape is None or None in shape else list(shape),
        "dtype": meta.dtype if meta else case.output_dtype(key, dtype),
    }
    if target := case.updated(key):
        told["updates"] = stored_name(target)
    return told | {"levels": len(meta.offsets)} if meta and meta.offsets else told
