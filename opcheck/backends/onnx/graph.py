"""Builds a small ONNX model node by node, and runs it."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np
from onnx import TensorProto, helper
from onnxruntime import OrtValue

from opcheck.backends.onnx.session import session
from opcheck.interface.backend import Unsupported
from opcheck.tensors.dtypes import name_of, numpy_dtype
from opcheck.tensors.ragged import Array

# What every release of ONNX Runtime in use reads. The default of `onnx` runs ahead of them.
_IR_VERSION = 10
_LACKING = re.compile(
    r"(Could not find an implementation|Failed to find kernel) for \w+\(\d+\)"
    r"|Current official support for domain ai\.onnx is till opset \d+"
    r"|(scale|(Q|KV) sequence length) must be greater than 0"
)
_session = lru_cache(maxsize=4)(session)


@contextmanager
def _stated_limits() -> Iterator[None]:
    """Goes by the runtime's own words, so a release that lifts a limit is checked beyond it."""
    try:
        yield
    except Exception as error:  # its errors share no narrower class
        if said := _LACKING.search(str(error)):
            raise Unsupported(f"ONNX Runtime says: {said[0]}") from None
        raise


class Graph:
    """Shaped like a deployed model: sizes are fixed, and parameters are constants.

    ONNX Runtime fuses nodes, packs weights and picks blocked layouts only for such a model.
    """

    def __init__(self, opset: int) -> None:
        self.opset = opset
        self.feeds: dict[str, Array] = {}
        self._constants: list[Any] = []
        self._nodes: list[Any] = []

    def input(self, array: Array | None) -> str:
        """The name of a new input. ONNX calls an absent one by the empty name."""
        if array is None:
            return ""
        name = f"input{len(self.feeds)}"
        self.feeds[name] = array
        return name

    def constant(self, array: Array | None) -> str:
        if array is None:
            return ""
        name = f"constant{len(self._constants)}"
        self._constants.append(
            TensorProto(
                name=name, data_type=element_type(array), dims=array.shape, raw_data=array.tobytes()
            )
        )
        return name

    def integers(self, values: int | Sequence[int]) -> str:
        return self.constant(np.array(values, np.int64))

    def node(self, op_type: str, *inputs: str, **attributes: Any) -> str:
        return self.node_with_outputs(1, op_type, *inputs, **attributes)[0]

    def node_with_outputs(
        self, count: int, op_type: str, *inputs: str, **attributes: Any
    ) -> list[str]:
        """Attributes that are None are left out, and so are absent inputs at the end."""
        while not inputs[-1]:
            inputs = inputs[:-1]
        outputs = [f"{op_type}{len(self._nodes)}_{index}" for index in range(count)]
        self._nodes.append(helper.make_node(op_type, inputs, outputs, **attributes))
        return outputs

    def load(self, *outputs: str) -> Any:
        """The session. ONNX Runtime infers the types and shapes of the outputs."""
        inputs = [
            helper.make_tensor_value_info(name, element_type(array), array.shape)
            for name, array in self.feeds.items()
        ]
        results = [helper.make_empty_tensor_value_info(name) for name in outputs]
        model = helper.make_model(
            helper.make_graph(self._nodes, "opcheck", inputs, results, self._constants),
            opset_imports=[helper.make_opsetid("", self.opset)],
            ir_version=_IR_VERSION,
        )
        with _stated_limits():
            return _session(model.SerializeToString())

    def run(self, *outputs: str) -> tuple[Array, ...]:
        with _stated_limits():
            return run(self.load(*outputs), self.feeds)

    def result(self, op_type: str, *inputs: str, **attributes: Any) -> Array:
        """Adds a last node and gives its output."""
        return self.run(self.node(op_type, *inputs, **attributes))[0]


def element_type(array: Array) -> int:
    if _is_bfloat16(array):  # which onnx 1.17 does not know from NumPy
        return int(TensorProto.BFLOAT16)
    return int(helper.np_dtype_to_tensor_dtype(array.dtype))


def float_attribute(name: str, value: float, x: Array) -> float:
    """Rounding it would ask for another op, which float64 is precise enough to tell apart."""
    if x.dtype == np.float64 and float(np.float32(value)) != value:
        raise Unsupported(f"ONNX stores {name} as a float32, and this one is no float32")
    return float(value)


def run(loaded: Any, feeds: dict[str, Array]) -> tuple[Array, ...]:
    feeds = {name: np.asarray(array, order="C") for name, array in feeds.items()}
    if not any(map(_is_bfloat16, feeds.values())):
        return tuple(loaded.run(None, feeds))
    # `run` neither takes nor gives bfloat16, so these go in and out as raw memory.
    values = {
        name: OrtValue.ortvalue_from_numpy_with_onnx_type(array, element_type(array))
        for name, array in feeds.items()
    }
    return tuple(map(_array_of, loaded.run_with_ort_values(None, values)))


def _is_bfloat16(array: Array) -> bool:
    return name_of(array.dtype) == "bfloat16"


def _array_of(value: Any) -> Array:
    if value.element_type() != TensorProto.BFLOAT16:
        return np.array(value.numpy())
    array = np.empty(value.shape(), numpy_dtype("bfloat16"))
    ctypes.memmove(array.ctypes.data, value.data_ptr(), array.nbytes)
    return array
