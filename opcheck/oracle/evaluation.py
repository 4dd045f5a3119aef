"""The inputs of one case in one dtype, and the reference's outputs: whole, or a slice at a time."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Self

import numpy as np

from opcheck.cases.case import Case
from opcheck.cases.lazy_values import generator
from opcheck.errors import InvalidEntry
from opcheck.generate.values import generate
from opcheck.oracle import conditioning
from opcheck.oracle.allowance import Arithmetic
from opcheck.oracle.cached import cached_property
from opcheck.oracle.precisions import backward_precision, output_precision
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.oracle.split import Split, agree, find_split, take
from opcheck.tensors.dtypes import (
    ANY_FLOAT,
    FLOATS,
    NARROW_FLOATS,
    OPERANDS,
    QUANTISED,
    cast,
    is_float,
    widen,
)
from opcheck.tensors.keys import name_in
from opcheck.tensors.ragged import Array, Tensor, map_values, values_of, with_values

_SLICE = 2**16  # elements: the arrays of a slice stay in the processor's cache
_CONFIRMABLE = 2**25  # elements: beyond this, one call on all rows takes gigabytes


@lru_cache(maxsize=4)
def _signed(seed: int, case_id: str, purpose: str, size: int) -> Array:
    draws = conditioning.signed(generator(seed, case_id, "oracle", purpose), size)
    draws.flags.writeable = False
    return draws


_draw = lru_cache(maxsize=1)(generate)


def _rounded_draw(case: Case, seed: int, dtype: str) -> dict[str, Tensor]:
    """What `generate` gives. All usual floats round the same values, so a case draws only once."""
    return {
        key: map_values(partial(cast, dtype=case.input_dtype(key, dtype)), tensor)
        for key, tensor in _draw(case, seed, "float64").items()
    }


class Evaluation:
    """Its properties are computed once, on demand, and raise BrokenReference.

    `compute` is what a kernel declares of its products.
    """

    def __init__(
        self,
        reference: Reference,
        dtype: str,
        seed: int,
        compute: str | None = None,
        arithmetic: Arithmetic | None = None,
    ) -> None:
        self.reference = reference.under(dtype)
        self.dtype, self.seed, self.compute = dtype, seed, compute
        self.case: Case = reference.case.under(dtype)
        self.arithmetic = arithmetic or Arithmetic(
            backward_precision(self.case, dtype, compute),
            OPERANDS[compute].roundoff if compute else 0,
        )
        self.precision = self.arithmetic.working
        self._dtypes: dict[str, str] = {}  # of the outputs
        self.rows: slice | None = None  # which of a large case's rows this is about
        self.split_axes: dict[str, int] = {}  # along which, by input
        self._variations: dict[Hashable, Self] = {}

    def rng(self, *purpose: object) -> np.random.Generator:
        part = [] if self.rows is None else [self.rows.start]
        return generator(self.seed, self.case.id, "oracle", *purpose, *part)

    def signed(self, purpose: str, size: int) -> Array:
        """Read-only draws. Those of a small case are made once for all its dtypes."""
        if self.is_large or size > _SLICE:
            return conditioning.signed(self.rng(purpose), size)
        return _signed(self.seed, self.case.id, purpose, size)

    def on(self, inputs: Mapping[str, Tensor], compute: str | None) -> Self:
        arithmetic = self.arithmetic if compute == self.compute else None
        other = type(self)(self.reference, self.dtype, self.seed, compute, arithmetic)
        other.case, other.inputs, other._dtypes = self.case, dict(inputs), self._dtypes
        return other

    def varied(self, name: Hashable, inputs: Callable[[], Mapping[str, Tensor]]) -> Self:
        """This case on other values of the same shapes."""
        if self.split:  # too large to keep
            return self.on(self.inputs | dict(inputs()), self.compute)
        if name not in self._variations:
            self._variations[name] = self.on(self.inputs | dict(inputs()), self.compute)
        return self._variations[name]

    @property
    def is_float64(self) -> bool:
        """Whether the gradients are computed in float64 throughout, and stored so."""
        case = self.case
        stored = {
            case.input_dtype(k, self.dtype) for k in case.input_infos if name_in(k) in case.grad
        }
        return self.precision == FLOATS["float64"] and stored <= {"float64"}

    @cached_property
    def _sizes(self) -> dict[str, int]:
        return {key: values_of(tensor).size for key, tensor in self.inputs.items()}

    @cached_property
    def is_large(self) -> bool:
        return self.rows is not None or sum(self._sizes.values()) > _SLICE // 2

    @cached_property
    def split(self) -> Split | None:
        """How a large case divides into slices, each of which is judged and then freed."""
        total, outputs = sum(self._sizes.values()), self.case.spec.outputs
        if self.rows is not None or total < 4 * _SLICE or any(map(self.case.compare_of, outputs)):
            return None
        largest = max(self._sizes, key=self._sizes.__getitem__)
        if split := find_split(self.reference, self.inputs, largest, shared=total / 8):
            self.reference.verify(split.output_shapes)
        return split

    def slices(self) -> Iterator[Self]:
        split = self.split
        assert split is not None
        shared = sum(size for key, size in self._sizes.items() if key not in split.inputs)
        count = max(2, (sum(self._sizes.values()) - shared) // max(_SLICE, 2 * shared))
        step = math.ceil(split.rows / count)
        for start in range(0, split.rows, step):
            rows = slice(start, min(start + step, split.rows))
            part = self.on(take(self.inputs, split.inputs, rows), self.compute)
            part.rows, part.split_axes = rows, split.inputs
            part.output_shapes = dict(take(split.output_shapes, split.outputs, rows))
            yield part

    @cached_property
    def is_split_sound(self) -> bool:
        """Whether one call on all rows agrees with the slices. Asked before blaming a kernel."""
        split = self.split
        assert split is not None
        if sum(self._sizes.values()) > _CONFIRMABLE:
            return True
        whole = self.reference({key: map_values(widen, t) for key, t in self.inputs.items()})
        return all(
            agree(values, values_of(part.outputs[key]))
            for part in self.slices()
            for key, values in take(whole, split.outputs, part.rows or slice(0)).items()
        )

    @cached_property
    def inputs(self) -> dict[str, Tensor]:
        """As a backend gets them."""
        case = self.case
        try:
            if (
                self.dtype in FLOATS
                and sum(math.prod(i.shape) for i in case.input_infos.values()) < _SLICE // 2
            ):
                return _rounded_draw(case, self.seed, self.dtype)
            return generate(case, self.seed, self.dtype)
        except InvalidEntry as error:
            raise BrokenReference(f"no inputs could be generated: {error}") from None

    @cached_property
    def wide(self) -> dict[str, Tensor]:
        """As the reference gets them."""
        return {
            key: tensor if values_of(tensor).dtype == np.float64 else map_values(widen, tensor)
            for key, tensor in self.inputs.items()
        }

    @cached_property
    def outputs(self) -> dict[str, Tensor]:
        outputs = self.reference(self.wide)
        if self.rows is None:
            self.reference.verify(outputs)
        return outputs

    @cached_property
    def output_shapes(self) -> dict[str, Tensor]:
        """The outputs' shapes and LoDs, for which a large case need not compute their values."""
        return self.split.output_shapes if self.split else self.outputs

    def outputs_at(self, moved: Mapping[str, Array]) -> dict[str, Array]:
        """With other values in some inputs; empty if those leave the op's domain."""
        wide, shapes = self.wide, self.output_shapes
        try:
            after = self.reference(wide | {k: with_values(wide[k], v) for k, v in moved.items()})
        except BrokenReference:
            return {}
        arrays = {key: values_of(tensor) for key, tensor in after.items()}
        return {key: y for key, y in arrays.items() if y.shape == values_of(shapes[key]).shape}

    @cached_property
    def float_inputs(self) -> dict[str, Array]:
        return {key: x for key, t in self.wide.items() if is_float(x := values_of(t))}

    def dtype_of(self, key: str) -> str:
        """Of an output."""
        if key not in self._dtypes:
            self._dtypes[key] = self._dtype_of(key)
        return self._dtypes[key]

    def _dtype_of(self, key: str) -> str:
        spec = self.case.spec
        if len(spec.dtypes) == 1 and self.dtype not in ANY_FLOAT:
            is_open = spec.outputs[name_in(key)].written_dtype is None
            if is_open and is_float(values_of(self.output_shapes[key])):
                return "float64"  # in an op with no float input, the reference decides
        return self.case.output_dtype(key, self.dtype)

    def is_narrow(self, key: str) -> bool:
        """Whether an output is a float result that is rounded to 8 or 4 bits."""
        if (dtype := self.dtype_of(key)) not in QUANTISED:
            return dtype in NARROW_FLOATS
        values = values_of(self.outputs[key])
        if is_float(values):
            return True
        # The reference has rounded it already, unless it is a mask or no float leads to it.
        return bool(self.float_inputs) and bool(((values < 0) | (values > 1)).any())

    def arithmetic_of(self, key: str) -> Arithmetic:
        """Behind a float output. `arithmetic` is that behind the gradients."""
        precision = output_precision(self.dtype_of(key), self.dtype, self.compute)
        return Arithmetic(precision, self.arithmetic.operands)

    @cached_property
    def float_keys(self) -> list[str]:
        return [key for key in self.output_shapes if self.dtype_of(key) in FLOATS]

    @cached_property
    def floats(self) -> dict[str, Array]:
        """The values of the float outputs."""
        return {key: np.asarray(values_of(self.outputs[key]), float) for key in self.float_keys}
