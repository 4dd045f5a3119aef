"""However a valid file is spoilt, it is refused with a place, or gives inputs that can be made."""

import copy
import pickle
import random
import shutil
from pathlib import Path

import pytest
import yaml

from opcheck.errors import UsageError
from opcheck.formats.yaml_loader import read_document
from opcheck.generate.values import generate
from opcheck.spec.attribute import plain
from opcheck.suite import load_suite

FROZEN = Path(__file__).parents[1] / "frozen" / "format1"
ROUNDS = 150
ODD = [
    *(None, True, False, 0, 1, -1, 2, 7, 0.5, 10**30, 1e308, float("nan"), float("inf")),
    *("", " ", "x", "N", "C", "i", "_", "...", "ids", "scales", "mode", "window", "1/0", "'a'"),
    *("shape(x)", "lengths(ids)", "ids[0]", "...ids", "null", "-C", "\0", "int8", "bool"),
    *([], {}, [[]], [0], [None], [1, 2], [[1, 2], [3]], [[0, 2]], [{}], ["C", "N"], {"": 1}),
]


def _input_infos(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _input_infos(node[key])


def mutate(data, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        if not (input_infos := list(_input_infos(data))):
            return
        (node, key), (other, other_key) = rng.choice(input_infos), rng.choice(input_infos)
        match rng.randrange(7):
            case 0:
                del node[key]
            case 1:
                node[key] = copy.deepcopy(other[other_key])
            case 2 if isinstance(node, dict):
                node[str(other_key)] = copy.deepcopy(other[other_key])
            case 3 if type(node[key]) is int:
                node[key] += rng.choice([-2, -1, 1])
            case _:
                node[key] = copy.deepcopy(rng.choice(ODD))


def is_accepted(folder):
    try:
        suite = load_suite([folder / "cases.yaml"], [folder / "spec.yaml"], max_elements=100_000)
    except UsageError as usage_error:
        assert all(
            each.file and each.line and len(each.text) < 999 for each in usage_error.diagnostics
        )
        return False
    for case in suite.cases:
        inputs = generate(pickle.loads(pickle.dumps(case)), 0, case.dtypes[0])
        assert inputs.keys() == case.input_infos.keys()
    return True


@pytest.mark.parametrize("spoilt", ["spec", "cases"])
def test_mutated_values(tmp_path, spoilt, seed=0):
    shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)
    rng, accepted = random.Random(seed), 0
    clean = {name: read_document(FROZEN / f"{name}.yaml").data for name in ("spec", "cases")}
    for _ in range(ROUNDS):
        data = plain(clean)
        case = rng.choice(data["cases"]["cases"]) | ({"raises": True} if rng.random() < 0.2 else {})
        data["cases"] = {"op": data["cases"]["op"], "cases": [case]}
        mutate(data["spec"] if spoilt == "spec" else data["cases"], rng)
        for name, each in data.items():
            text = yaml.dump(each, Dumper=yaml.CSafeDumper, sort_keys=False)
            (tmp_path / f"{name}.yaml").write_text(text)
        accepted += is_accepted(tmp_path)
    assert 0 < accepted < ROUNDS


def test_mutated_bytes(tmp_path, seed=0):
    shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)
    rng, accepted = random.Random(seed), 0
    clean = (FROZEN / "cases.yaml").read_bytes().replace(b"edges: true", b"")
    for _ in range(ROUNDS // 2):
        text, at = bytearray(clean), rng.randrange(len(clean))
        text[at : at + rng.randrange(4)] = rng.choices(b"[]{},:-#&*!|>'\"%? \t\n\0\xff9", k=2)
        (tmp_path / "cases.yaml").write_bytes(text)
        accepted += is_accepted(tmp_path)
    assert 0 < accepted < ROUNDS // 2
