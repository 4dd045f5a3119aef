"""Writes each of ONNX's node tests as a case with a known answer, and checks the references."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.backend.test.loader import load_model_tests

from benchmarks.onnx_nodes.nodes import NODES, Call, NoSuchCall, require
from opcheck.results import REFERENCE, Result, Selection
from opcheck.runner.pool import InProcessPool
from opcheck.runner.run import Request, run
from opcheck.spec.registry import Specs
from opcheck.spec.spec import Spec

# In these tests ONNX means something else than torch, whose meaning the op has.
DIFFERENCES = {
    "test_resize_downsample_scales_linear_align_corners": "ONNX aligns the corners of a length "
    "that it has not yet rounded down",
    "test_resize_downsample_sizes_linear_pytorch_half_pixel": "ONNX takes an output of length 1 "
    "from the first element, and torch from the middle",
}


@dataclass
class Survey:
    results: list[Result] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by reason

    @property
    def untraced(self) -> list[Result]:
        """Each reference must pass, or fail where a difference is listed."""
        listed = {(name, REFERENCE): "fail" for name in DIFFERENCES}
        return [r for r in self.results if r.status != listed.get((r.case, r.backend), "pass")]


def node_tests() -> Iterator[tuple[str, onnx.NodeProto, list, list]]:
    """Those of one node that we have an op for, with their inputs and outputs."""
    for test in load_model_tests(kind="node"):
        model = test.model or onnx.load(Path(test.model_dir, "model.onnx"))
        (node, *more), given = model.graph.node, model.graph.input
        is_plain = all(each.type.HasField("tensor_type") for each in given)
        if more or node.op_type not in NODES or "expanded" in test.name or not is_plain:
            continue
        inputs, outputs = test.data_sets[0] if test.model else _saved(Path(test.model_dir))
        by_name = dict(zip((each.name for each in given), map(np.asarray, inputs), strict=True))
        yield test.name, node, [by_name.get(name) for name in node.input], list(outputs)


def _saved(folder: Path) -> list[list[np.ndarray]]:
    files = (sorted(folder.glob(f"test_data_set_0/{kind}_*.pb")) for kind in ("input", "output"))
    return [[numpy_helper.to_array(onnx.load_tensor(path)) for path in some] for some in files]


def _attributes(node: onnx.NodeProto) -> dict:
    values = {each.name: helper.get_attribute_value(each) for each in node.attribute}
    return {name: it.decode() if isinstance(it, bytes) else it for name, it in values.items()}


class _Writer:
    def __init__(self, folder: Path) -> None:
        self.folder, self._numbers = folder, count()

    def tensor(self, value, picks_dtype=False):
        if isinstance(value, list):
            return [self.tensor(each, picks_dtype) for each in value]
        np.save(self.folder / (name := f"{next(self._numbers)}.npy"), value)
        return {"file": name} | ({"dtype": value.dtype.name} if picks_dtype else {})

    def case(self, name: str, spec: Spec, call: Call, outputs: list) -> dict:
        tensors = {n: v for n, v in call.arguments.items() if n in spec.inputs}
        first = tensors[next(n for n, each in spec.inputs.items() if each.dtype is None)]
        dtype = (first[0] if isinstance(first, list) else first).dtype.name
        require(dtype in spec.dtypes, f"it is in {dtype}")
        inputs = {}
        for key, value in tensors.items():
            own = (value[0] if isinstance(value, list) else value).dtype.name
            picks = bool(spec.inputs[key].alternatives) and own != (spec.inputs[key].dtype or dtype)
            require(not picks or own in spec.inputs[key].dtypes, f"it is in {own}")
            inputs[key] = self.tensor(value, picks)
        answers = zip(spec.outputs, call.outputs_of(*map(np.asarray, outputs)), strict=False)
        return {
            "name": name,
            "inputs": inputs,
            "attrs": {n: v for n, v in call.arguments.items() if n not in tensors},
            "dtypes": [dtype],
            "grad": False,
            "expect": {
                "source": f"ONNX {onnx.__version__}",
                "dtype": "float64" if dtype == "float64" else "float32",
                "outputs": {key: self.tensor(value) for key, value in answers},
            },
        }


def survey(folder: Path) -> Survey:
    """`reference` compares with ONNX's answer, and `output` then holds `cpu` to the reference."""
    found, specs, writer = Survey(), Specs(), _Writer(folder)
    cases = defaultdict(list)
    for name, node, inputs, outputs in node_tests():
        try:
            call = NODES[node.op_type](*inputs, **_attributes(node))
            cases[call.op].append(writer.case(name, specs[call.op], call, outputs))
        except NoSuchCall as reason:
            found.left_out[str(reason)].append(name)
    for op, some in cases.items():
        (folder / f"{op}.yaml").write_text(json.dumps({"op": op, "cases": some}, indent=1))
    selection = Selection(paths=[str(folder)], checks=["reference", "output"])
    found.results = run(Request(selection, ["cpu"]), InProcessPool()).results
    return found
