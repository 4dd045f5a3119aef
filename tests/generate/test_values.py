"""From a case to its inputs."""

import pickle

import numpy as np
import pytest

from opcheck.generate.values import generate

SPEC = """
    inputs:
      x: {shape: [...]}
      ids: {shape: [N], dtype: int64, integers: [0, 3], excluding: 1, optional: true}
    outputs: {y: }
"""


@pytest.fixture
def values(files):
    files.spec(SPEC)

    def values(entry, name="x", dtype="float64"):
        return generate(files.case("mine", f"inputs: {{{name}: {entry}}}"), 0, dtype)[name]

    return values


def test_values_depend_only_on_seed_id_and_name(files):
    plain, fuller = (files.case("lstm", body) for body in ("", "inputs: {c0: }, grad: false"))
    weight = generate(plain, 1, "float64")["weight"]
    assert np.array_equal(generate(fuller, 1, "float64")["weight"], weight)
    assert np.array_equal(generate(plain, 1, "float32")["weight"], weight.astype("float32"))
    assert not np.any(generate(plain, 2, "float64")["weight"] == weight)


def test_an_accent_in_one_character_or_two_gives_the_same_values(files):
    files.write("cases/a.yaml", "op: gru_cell\ncases: [{name: \u00e9}, {name: e\u0301}]")
    first, second = (generate(case, 0, "float64")["x"] for case in files.cases())
    assert np.array_equal(first, second)


def test_sources(values):
    assert 2 <= values("{shape: [99], uniform: [2, 3]}").min() < 2.2
    assert values("{shape: [9999], normal: [5, 2]}").std() == pytest.approx(2, rel=0.05)
    assert set(values("{shape: [99], integers: [-1, 2]}")) == {-1, 0, 1}
    assert set(values("{shape: [99]}", "ids")) == {0, 2}


@pytest.mark.parametrize(
    ("entry", "want"),
    [
        ("{data: 2, shape: []}", 2),
        ("{data: 2, shape: [1, 2]}", [[2, 2]]),
        ("{data: [1, 2, 3, 4], shape: [2, 2]}", [[1, 2], [3, 4]]),
        ("{data: [1e-8, .nan, -.inf]}", [1e-8, np.nan, -np.inf]),
        ("{data: [1, 100000000000000000000000]}", [1, 1e23]),
        ("{data: [], shape: [0, 3]}", np.zeros((0, 3))),
        ("{data: [[], []], shape: [2, 0, 3]}", np.zeros((2, 0, 3))),
        ("{data: [1, 2, 3], set: [{at: last, value: .inf}]}", [1, 2, np.inf]),
        ("{shape: [2, 2], data: 0, set: [{at: [null, 1], value: 7}]}", [[0, 7], [0, 7]]),
        ("{shape: [2], uniform: [1, 4], set: [{at: all, value: high}]}", [4, 4]),
    ],
)
def test_written_values(values, entry, want):
    np.testing.assert_array_equal(values(entry), np.array(want, float), strict=True)


def test_large_integers_stay_exact(values):
    assert values("{data: [9007199254740993]}", "ids").tolist() == [2**53 + 1]


def test_an_invalid_call_keeps_the_fractions_of_an_integer_input(files):
    files.spec(SPEC)
    case = files.case("mine", "inputs: {ids: {data: [1.5]}}, raises: true")
    assert generate(case, 0, "float32")["ids"].tolist() == [1.5]


def test_integers_are_drawn_again_until_where_holds(files):
    files.spec(SPEC + "    where: sum(ids) == 2")
    case = files.case("mine", "inputs: {ids: {shape: [2]}}")
    assert {generate(case, seed, "float64")["ids"].sum() for seed in range(10)} == {2}


MATRIX = np.arange(6.0).reshape(2, 3)


@pytest.mark.parametrize(
    "stored",
    [
        np.asfortranarray(MATRIX),
        MATRIX.astype(">f4"),
        MATRIX.astype("u1"),
        MATRIX[:0],
        MATRIX[1, 1],
    ],
)
def test_a_npy_file_in_any_layout(files, stored):
    files.spec(SPEC)
    files.write("cases/a.yaml", "")
    np.save(files.folder / "cases/x.npy", stored)
    case = files.case("mine", f"inputs: {{x: {{file: x.npy, shape: {list(stored.shape)}}}}}")
    packed = pickle.dumps(case)
    here = generate(case, 0, "float32")["x"]
    (files.folder / "cases/x.npy").unlink()
    for found in (here, generate(pickle.loads(packed), 0, "float32")["x"]):
        np.testing.assert_array_equal(found, np.asarray(stored, "float32"), strict=True)
        assert found.flags.c_contiguous


class _Trap:
    def __reduce__(self):
        return open, ("sprung", "w")


def _cut_short(path):
    np.save(path, MATRIX)
    path.write_bytes(path.read_bytes()[:-8])


@pytest.mark.parametrize(
    ("save", "words"),
    [
        (lambda path: np.save(path, np.array([_Trap()])), "never loaded"),
        (lambda path: path.write_bytes(pickle.dumps(_Trap())), "never loaded"),
        (lambda path: path.write_bytes(b""), "numpy.save"),
        (lambda path: path.write_bytes(b"\x93NUMPY\x01\x00\x04\x00{'(\n"), "numpy.save"),
        (_cut_short, "not a whole .npy file"),
        (lambda path: np.save(path, np.array(["a"])), "save it as floats or integers"),
        (lambda path: np.save(path, np.array([1j])), "save it as floats or integers"),
        (lambda path: np.save(path, np.array([True])), "write numbers"),
        (lambda path: np.save(path.with_name("X.npy"), MATRIX), "did you mean 'X.npy'"),
        (lambda path: path.mkdir(), "cannot read"),
    ],
)
def test_a_bad_npy_file(files, save, words):
    files.spec(SPEC)
    files.write("cases/a.yaml", "")
    save(files.folder / "cases/x.npy")
    assert words in files.diagnostic("mine", "inputs: {x: {file: x.npy}}")
    assert not (files.folder / "sprung").exists()
