import json
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from opcheck.bundle import bundled_files
from opcheck.errors import InvalidEntry
from opcheck.formats.model import validate
from opcheck.formats.yaml_loader import read_document
from opcheck.scaffold.schemas import MODELS, schema_text

ROOT = Path(__file__).parents[2]
SPEC = "op: a\nreference: a.py:a\ninputs: {x: {shape: [D]}}\noutputs: {out: {like: x}}\n"
CASE = "op: a\ncases:\n  - name: b\n    "


@cache
def validator(kind):
    return Draft202012Validator(json.loads(schema_text(kind)))


@pytest.mark.parametrize("kind", MODELS)
def test_the_published_schema_is_current(kind):
    path = f"schemas/opcheck-{kind}.json"
    assert (ROOT / path).read_text() == schema_text(kind), f"opcheck show --schema {kind} > {path}"
    Draft202012Validator.check_schema(validator(kind).schema)


def test_docstrings_become_descriptions_even_where_inherited():
    properties = validator("spec").schema["$defs"]["Input"]["properties"]
    assert "overwrite" in properties["set"]["description"]
    assert "any size" in properties["shape"]["description"]


@pytest.mark.parametrize("kind", MODELS)
def test_every_bundled_file_is_valid(kind):
    files = bundled_files(f"{kind}s")
    assert len(files) >= 7
    for file in files:
        assert [e.message for e in validator(kind).iter_errors(read_document(file).data)] == [], (
            file
        )


@pytest.mark.parametrize(
    ("kind", "text", "is_valid"),
    [
        ("spec", SPEC + "dims: {D: 4, E: , F: 2*D, ...: [2, 3], G: {range: [1, 2]}}", True),
        ("spec", SPEC + "dims:\nattrs:\ntolerance:\nformat: 1", True),
        ("spec", SPEC + "where: D > 1\ndtypes: half\nindependent: D", True),
        ("spec", SPEC + "tolerance: {fp32: {atol: 1e-6}, bf16: {rtol: 0}, exact: true}", True),
        ("spec", SPEC.replace("{like: x}", ""), True),
        ("spec", SPEC + "tolerance: {float128: {atol: 1}}", False),
        ("spec", SPEC + "tolerance: {fp32: {atol: -1}}", False),
        ("spec", SPEC + "dims: {D: {range: [1]}}", False),
        ("spec", SPEC + "dims: {D: 1.5}", False),
        ("spec", SPEC + "dtypes: float23", False),
        ("spec", SPEC + "sumary: a", False),
        ("spec", "op: a", False),
        ("case", "op: a\nedges: true\ncases:", True),
        ("case", "op: a\ncases: [{name: 7}]", True),
        ("case", CASE + "inputs: {h0: , c0: {}, xs: [{}, null], none: []}", True),
        ("case", CASE + "inputs: {x: {lod: null, data: .nan, set: [{at: all, value: 0}]}}", True),
        ("case", CASE + "inputs: {x: {lod: {pattern: ones}, integers: [0, V]}}", True),
        ("case", CASE + "inputs:\n    attrs:\n    dims:\n    matrix:", True),
        ("case", CASE + "grad: x\n    grad_outputs: y\n    tags: deep\n    raises: [A]", True),
        ("case", CASE + "inputs: {x: {lod: [[2, 3]]}}", False),
        ("case", CASE + "inputs: {x: {lod: {lengths: [2, 3]}}}", False),
        ("case", CASE + "inputs: {x: {lod: {pattern: odd}}}", False),
        ("case", CASE + "inputs: {x: {uniform: [1]}}", False),
        ("case", CASE + "inputs: {x: [1, 2]}", False),
        ("case", CASE + "atrs: {}", False),
        ("case", "op: a\ncases: [{}]", False),
    ],
)
def test_the_schema_and_the_loader_agree(project, kind, text, is_valid):
    data = read_document(project.write("file.yaml", text)).data
    assert validator(kind).is_valid(data) == is_valid
    if not is_valid:
        with pytest.raises(InvalidEntry):
            validate(MODELS[kind], data)
    elif data.get("cases", []) is not None:
        validate(MODELS[kind], data)
