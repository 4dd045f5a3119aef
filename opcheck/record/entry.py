"""Writes one call as a case, and holds that against the spec."""

import hashlib
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from torch import Tensor

from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.cases.raw_case import RawCase
from opcheck.errors import InvalidEntry
from opcheck.formats.model import validate
from opcheck.record.folder import VALUES
from opcheck.record.signature import Signature, tensor_of
from opcheck.record.translation import NotCovered, Values, require
from opcheck.record.values import like, widened
from opcheck.spec.spec import Input
from opcheck.spec.tensor_dtype import T
from opcheck.tensors.keys import name_in, nest
from opcheck.tensors.view import packed_strides

_INLINE = 64  # elements; more go into a .npy file
_SMALLER = 2**24  # elements of a case that stands in for one over the limit
_OVER_LIMIT = "raise --max-elements"
_Tensors = dict[str, dict[str, Any]]


@dataclass
class Entry:
    """A valid case."""

    written: dict[str, Any]
    case: Case
    is_smaller: bool = False  # than the call, which is over the limit

    @property
    def variety(self) -> int:
        """Of several calls with one signature, the one with masks and no constants checks most."""
        infos = self.case.input_infos.values()
        is_own = [info.source.kind and not isinstance(info.source, Input) for info in infos]
        return sum(map(bool, is_own)) + sum(bool(info.overwrite) for info in infos)


@dataclass
class EntryWriter:
    folder: Path  # for stored values
    stores_values: bool
    is_unset: Callable[[Tensor], bool]  # whether its values mean nothing

    def write(self, signature: Signature) -> Entry:
        """Raises NotCovered."""
        refusals = []
        for tensors in self._attempts(signature):
            for tested in _tested_dtypes(signature):
                try:
                    return self._entry(signature, tensors, tested, MAX_ELEMENTS)
                except InvalidEntry as error:
                    if _OVER_LIMIT in str(error):
                        return self._smaller(signature, tensors, tested)
                    refusals.append(NotCovered(error.found[0][1].rpartition("; ")[0] or str(error)))
                except NotCovered as refusal:
                    refusals.append(refusal)
        raise refusals[0]

    def _attempts(self, signature: Signature) -> Iterator[_Tensors]:
        layouts = signature.layouts
        keys = {key: layouts[key] | self._values(signature, key) for key in layouts}
        yield keys
        # Drawn indices and masks may break the spec where the model's own do not.
        tensors = {key: tensor_of(signature.inputs[key]) for key in signature.dtypes}
        indices = {
            key: layouts[key] | self._stored(tensor) | _lod_of(signature.inputs[key])
            for key, tensor in tensors.items()
            if not tensor.is_floating_point() and not tensor.is_meta
        }
        if indices and not self.stores_values:
            yield keys | indices

    def _values(self, signature: Signature, key: str) -> dict[str, Any]:
        argument = signature.inputs[key]
        tensor, is_given = tensor_of(argument), isinstance(argument, Values)
        given, lod = dict((is_given and argument.keys) or {}), _lod_of(argument)
        if not isinstance(tensor, Tensor) or tensor.is_meta or self.is_unset(tensor):
            return given
        is_stored = self.stores_values or (is_given and argument.keys is None)
        if is_stored and tensor.numel() <= MAX_ELEMENTS:
            return self._stored(tensor) | lod
        if is_given and (not lod or given != lod):
            return given
        declared = signature.spec.inputs[name_in(key)]
        return like(tensor, declared, signature.attrs.get("ignore_index")) | lod

    def _stored(self, tensor: Tensor) -> dict[str, Any]:
        array = widened(tensor).numpy(force=True)
        if array.size <= _INLINE:
            return {"data": array.tolist()} if array.size else {}
        array = np.ascontiguousarray(array)
        digest = hashlib.blake2b(repr((array.shape, array.dtype.str)).encode(), digest_size=10)
        digest.update(array.data)
        path = self.folder / (name := f"{VALUES}/{digest.hexdigest()}.npy")
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            np.save(path, array)
        return {"file": name}

    def _entry(self, signature: Signature, tensors: _Tensors, tested: str, limit: int) -> Entry:
        spec = signature.spec
        inputs = {
            key: keys | _picked(spec.inputs[name_in(key)], signature.dtypes.get(key), tested)
            for key, keys in tensors.items()
        }
        attrs = {
            name: value
            for name, value in signature.attrs.items()
            if spec.attrs[name].required or repr(value) != repr(spec.attrs[name].default)
        }
        written: dict[str, Any] = {
            "name": signature.name(tested),
            "dtypes": [tested],
            "grad": signature.grad or False,
            **({"attrs": attrs} if attrs else {}),
            "inputs": {name: [] for name in signature.lists} | nest(inputs),
        }
        case = bind(spec, validate(RawCase, written), self.folder, limit)
        for key, dtype in signature.dtypes.items():
            is_kept = case.input_dtype(key, tested) == dtype
            require(is_kept, f"{spec.op} takes no {dtype} {name_in(key)} beside {tested}")
        return Entry(written, case)

    def _smaller(self, signature: Signature, tensors: _Tensors, tested: str) -> Entry:
        """Halves the longest axis, in every tensor that has one so long, until the case fits."""
        for _ in range(64):
            longest = max((n for each in tensors.values() for n in each["shape"]), default=0)
            tensors = {key: _halved(keys, longest) for key, keys in tensors.items()}
            try:
                entry = self._entry(signature, tensors, tested, _SMALLER)
            except InvalidEntry as error:
                if _OVER_LIMIT not in str(error):
                    break
            else:
                entry.written["name"] += "-smaller"
                return Entry(entry.written, entry.case, is_smaller=True)
        raise NotCovered(f"a tensor has over {MAX_ELEMENTS:,} elements")


def _lod_of(argument: Any) -> dict[str, Any]:
    keys = argument.keys if isinstance(argument, Values) else None
    return {"lod": keys["lod"]} if keys and "lod" in keys else {}


def _halved(keys: dict[str, Any], size: int) -> dict[str, Any]:
    """Indices, masks and stored values may not fit the new shape, so they are left to the spec."""
    shape = [math.ceil(n / 2) if n == size else n for n in keys["shape"]]
    kept = {"shape": shape} | {k: keys[k] for k in ("uniform", "normal") if k in keys}
    if not shape:
        return keys
    if strides := keys.get("strides"):
        order = sorted(range(len(shape)), key=lambda axis: -strides[axis])
        kept["strides"] = packed_strides(shape, order)
    return kept


def _tested_dtypes(signature: Signature) -> list[str]:
    """The dtypes that may be the one under test, the most likely first."""
    spec = signature.spec
    options = {key: spec.inputs[name_in(key)].dtypes for key in signature.dtypes}
    sure = [signature.dtypes[key] for key, dtypes in options.items() if dtypes == (T,)]
    possible = [signature.dtypes[key] for key, dtypes in options.items() if T in dtypes]
    found = [signature.dtype] if signature.dtype else sure[:1] or possible or spec.dtypes[:1]
    known = [dtype for dtype in dict.fromkeys(found) if dtype in spec.dtypes]
    require(known, f"{spec.op} has no {found[0]}")
    return known


def _picked(declared: Input, dtype: str | None, tested: str) -> dict[str, str]:
    follows = not isinstance(declared.written_dtype, tuple | None)
    if dtype is None or follows or declared.dtypes == (T,):
        return {}
    picked = T if dtype == tested and T in declared.dtypes else dtype
    return {} if picked == declared.dtypes[0] else {"dtype": picked}
