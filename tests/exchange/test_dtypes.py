"""Every dtype, mixed dtypes, updates and unread elements, through real files."""

import json
from pathlib import Path

import numpy as np
import pytest
import safetensors

from opcheck.exchange.request import CallRequest
from opcheck.exchange.tensor_files import read_arrays, stored, write_arrays
from opcheck.results import FAILURES
from opcheck.tensors.dtypes import DTYPES, carried, cast, same_bits, uncarried

PROTOCOL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text()
SPEC = """
op: append
reference: append.py:append
dims: {P: 6, N: 3, D: 8}
inputs:
  cache: {shape: [P, D], dtype: [float8_e4m3fn, int4, float4_e2m1fn]}
  x: {shape: [N, D], unread: "index(x, 0) == 2"}
  scale: {shape: [D], dtype: [T, float32], uniform: [0.5, 2]}
  slots: {shape: [2], dtype: int64, integers: [0, P], unique: true}
attrs:
  shift: {type: float, default: 0, added: true}
outputs:
  new_cache: {updates: cache}
  first: {shape: [D], dtype: [T, float32]}
dtypes: [bfloat16]
"""
REFERENCE = """
def append(cache, x, scale, slots, shift):
    new_cache = cache.astype(float)
    new_cache[slots] = x[:2] / scale + shift
    return new_cache, x[0] * scale
"""
CASES = """
op: append
cases:
  - {name: fp8, grad: false}
  - {name: int4, grad: false, inputs: {cache: {dtype: int4}, scale: {dtype: float32}}}
  - {name: fp4, grad: false, inputs: {cache: {dtype: float4_e2m1fn}}, attrs: {shift: 1}}
  - {name: wide, grad: false, outputs: {first: {dtype: float32}}}
"""


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_tensor_keeps_its_bits_in_the_type_that_the_protocol_names(tmp_path, dtype):
    values = cast(np.array([[1, 2, 4], [1, 1, 2]]), dtype)
    tensors = {"x": values.T, "scalar": values[0, 0, ...], "none[0]": values[:0]}
    write_arrays(path := tmp_path / "file", stored(tensors))
    read = {name: uncarried(each, dtype) for name, each in read_arrays(path).items()}
    assert all(map(same_bits, tensors.values(), map(read.get, ["x", "scalar", "none.0"])))
    (row,) = (
        r for r in PROTOCOL.splitlines() if r[:3] == "| `" and f"`{dtype}`" in r.split("|")[1]
    )
    assert f"`{safetensors.deserialize(path.read_bytes())[0][1]['dtype']}`" in row


def answer(folder, fault):
    request = CallRequest.read(folder)
    given, wanted = request.arrays, request.header["outputs"]
    x, scale = (given[name].astype(np.float32) for name in ("x", "scale"))
    assert wanted["new_cache"]["updates"] == "cache"
    rows = x[:2] / scale + np.float32(request.header["attrs"]["shift"])
    dtype, cache = wanted["new_cache"]["dtype"], given["cache"].copy()
    cache[given["slots"]] = carried(cast(np.rint(rows) if dtype == "int4" else rows, dtype))
    if fault == "neighbour":
        cache[min({0, 1, 2} - {*given["slots"]})] = cache[given["slots"][0]]
    if fault == "packed" and dtype == "int4":
        cache[0, 0] = 0x31
    first = x[0] * scale + (0 * x[2] if fault == "reads" else 0)
    first = cast(first, "bfloat16") if fault == "rounds" else first
    reply = {"new_cache": cache, "first": cast(first, wanted["first"]["dtype"])}
    write_arrays(folder / "outputs.safetensors", reply)


@pytest.mark.parametrize(
    ("fault", "failing"),
    [
        ("", set()),
        ("neighbour", {(name, "output") for name in ("fp8", "int4", "fp4", "wide")}),
        ("packed", {("int4", "output")}),
        ("reads", {(name, "isolation") for name in ("fp8", "int4", "fp4", "wide")}),
        ("rounds", {("wide", "output")}),
    ],
)
def test_a_quantised_update(exchange, project, fault, failing):
    project.write("specs/append.yaml", SPEC)
    project.write("specs/append.py", REFERENCE)
    project.write("cases/append.yaml", CASES)
    for call in exchange.export(ops=["append"], checks=["output", "isolation"]):
        answer(call, fault)
    results = exchange.verify().results
    assert {(r.case, r.check) for r in results if r.status in FAILURES} == failing
    assert {r.status for r in results} <= {"pass", "fail"}
    assert len({r.case for r in results}) == 4


@pytest.mark.parametrize(
    ("compute", "status"), [(None, "fail"), ("bfloat16", "pass"), ("bf-16", "error")]
)
def test_a_runner_may_declare_the_precision_of_its_products(exchange, project, compute, status):
    project.write("cases/matmul.yaml", "op: matmul\ncases: [{name: a}]")
    (call,) = exchange.export(ops=["matmul"], dtypes=["float32"], checks=["output"])
    names = json.loads((call / "call.json").read_text())["inputs"]
    given = read_arrays(call / "inputs.safetensors")
    a, b = (cast(cast(given[name], "bfloat16"), "float32") for name in names)
    metadata = compute and {"compute": compute}
    safetensors.numpy.save_file({"out": a @ b}, call / "outputs.safetensors", metadata)
    (result,) = exchange.verify().results
    assert result.status == status
    assert ("compute bfloat16" in result.device) == (status == "pass")
