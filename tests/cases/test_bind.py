"""From what a case writes to its sizes, LoDs and promises."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from opcheck.cases.bind import bind
from opcheck.cases.case import ROWS
from opcheck.cases.raw_case import RawCase
from opcheck.formats.model import validate
from opcheck.spec.registry import Specs
from opcheck.spec.tolerance import Rule, Written

LSTM = Specs()["lstm"]


def shapes(case):
    return {key: info.shape for key, info in case.input_infos.items()}


@given(
    st.integers(0, 40),
    st.lists(st.integers(0, 9), max_size=5),
    st.booleans(),
    st.sampled_from(["x", "weight", "bias", "c0"]),
)
def test_any_one_written_shape_decides_the_others(d, lengths, peepholes, written):
    want = {
        "x": (sum(lengths), 4 * d),
        "weight": (d, 4 * d),
        "bias": (1, (7 if peepholes else 4) * d),
        "c0": (len(lengths), d),
    }
    inputs = {"x": {"lod": {"lengths": [lengths]}}, "c0": {}}
    inputs.setdefault(written, {})["shape"] = list(want[written])
    entry = {"name": "a", "inputs": inputs, "attrs": {"use_peepholes": peepholes}}
    case = bind(LSTM, validate(RawCase, entry))
    assert shapes(case) == want
    assert case.constraints["cell"][0].shape == (sum(lengths), d)
    assert case.constraints["cell"][0].offsets == case.input_infos["x"].offsets


@pytest.mark.parametrize(
    ("size", "written", "solution"),
    [("A*A", 90_000, 300), ("(A - 3)//2 + 1", 500, 1001), ("10 - A", 4, 6), ("A/2", 4, 8)],
)
def test_a_size_is_solved_for_its_symbol(files, size, written, solution):
    files.spec(f"inputs: {{x: {{shape: ['{size}']}}}}\noutputs: {{y: }}")
    assert files.case("mine", f"inputs: {{x: {{shape: [{written}]}}}}").sizes == {"A": solution}


def test_a_bare_symbol_outranks_a_rounded_size(files):
    files.spec("inputs: {w: {shape: [C // 2]}, x: {shape: [C]}}\noutputs: {y: }")
    assert files.case("mine", "inputs: {w: {shape: [2]}, x: {shape: [5]}}").sizes == {"C": 5}


def test_a_default_gives_way_to_a_written_sum(files):
    files.spec("dims: {A: 5}\ninputs: {x: {shape: [A]}, w: {shape: [A + B]}}\noutputs: {y: }")
    assert files.case("mine", "inputs: {w: {shape: [7]}}").sizes == {"A": 5, "B": 2}
    assert files.case("mine", "inputs: {w: {shape: [5]}}").sizes == {"A": 1, "B": 4}


TABLE = """
    dims: {V: 4}
    inputs:
      table: {shape: [V]}
      ids: {shape: [N], dtype: int64, integers: [0, V]}
    outputs: {y: {shape: [sum(ids), N]}}
    where: [ids < V]
"""


def test_a_default_gives_way_to_where_only_if_the_spec_allows(files):
    files.spec(TABLE)
    assert "requires `ids < V`" in files.diagnostic("mine", "inputs: {ids: {data: [9]}}")
    files.spec(TABLE + "    flexible_defaults: true")
    assert files.case("mine", "inputs: {ids: {data: [9]}}").sizes["V"] == 10
    assert files.case("mine", "inputs: {ids: {data: [1]}}").sizes["V"] == 4
    assert "requires" in files.diagnostic("mine", "dims: {V: 4}, inputs: {ids: {data: [9]}}")


def test_a_size_from_values_is_open_unless_they_are_written(files):
    files.spec(TABLE)
    assert files.case("mine").constraints["y"][0].shape == (None, 4)
    filled = files.case("mine", "inputs: {ids: {data: 2, shape: [3]}}")
    assert filled.constraints["y"][0].shape == (6, 3)


def test_a_condition_on_an_absent_input_holds(files):
    files.spec("""
        inputs: {n: {shape: [2], dtype: int64, optional: true}}
        outputs: {y: }
        where: n >= 0
    """)
    assert files.case("mine").input_infos == {}
    assert "requires `n >= 0`" in files.diagnostic("mine", "inputs: {n: {data: [1, -1]}}")


SHARED = """
    dims: {N: 3}
    inputs:
      k: {shape: [T, 2], lod: [N], at_least: 2, at_most: 3}
      v: {shape: [T, 3], lod: k}
      q: {shape: [S, 2], lod: [N]}
    outputs: {y: {shape: [S, 3], lod: q}, last: {shape: [3, N]}}
    independent: true
"""


@pytest.mark.parametrize(
    ("inputs", "offsets"),
    [
        ("", (0, 2, 5, 8)),
        ("k: {lod: {lengths: [[1, 0]]}}", (0, 1, 1)),
        ("v: {lod: {offsets: [[0, 4, 5]]}}", (0, 4, 5)),
        ("v: {lod: {pattern: ones}}", (0, 1, 2, 3)),
        ("v: {shape: [18, 3]}", (0, 4, 12, 18)),
        ("v: {shape: [6, 3]}", (0, 2, 4, 6)),
    ],
)
def test_shared_offsets_may_be_written_on_either_input(files, inputs, offsets):
    files.spec(SHARED)
    case = files.case("mine", f"inputs: {{{inputs}}}")
    assert case.input_infos["k"].offsets == case.input_infos["v"].offsets == (offsets,)
    assert len(case.input_infos["q"].offsets[0]) == len(offsets)
    assert case.batch.inputs == {"k": ROWS, "v": ROWS, "q": ROWS}
    assert case.batch.outputs == {"y": ROWS, "last": 1}


@pytest.mark.parametrize(
    ("body", "is_ragged"),
    [
        ("", False),
        ("dims: {N: 2}", True),
        ("inputs: {b: {shape: [5, 2]}}", True),
        ("inputs: {b: {lod: {lengths: [[2]]}}}", True),
        ("inputs: {a: {variant: 1}}", True),
        ("inputs: {b: {shape: [1, 5, 2]}}", False),
    ],
)
def test_generated_inputs_take_the_variant_that_is_written(files, body, is_ragged):
    files.spec("""
        inputs:
          a: &either {one_of: [{shape: [B, S, C]}, {shape: [T, C], lod: [N]}]}
          b: *either
        outputs: {y: {like: a}}
    """)
    case = files.case("mine", body)
    assert [bool(info.offsets) for info in case.input_infos.values()] == [is_ragged] * 2
    assert (
        case.constraints["y"][0].shape == case.input_infos["a"].shape == case.input_infos["b"].shape
    )


@pytest.mark.parametrize(
    ("dims", "offsets"), [("{}", (0, 2, 5)), ("{U: 5}", (0, 2, 5)), ("{U: 9}", (0, 6, 9))]
)
def test_lengths_follow_another_input_unless_the_rows_forbid(files, dims, offsets):
    files.spec("""
        inputs:
          x: {shape: [T], lod: [N]}
          labels: {shape: [U], lod: [N], lengths: lengths(x) + 1}
        outputs: {y: }
    """)
    case = files.case("mine", f"dims: {dims}, inputs: {{x: {{lod: {{lengths: [[1, 2]]}}}}}}")
    assert case.input_infos["labels"].offsets == (offsets,)


def test_any_rank(files):
    files.spec("""
        inputs:
          a: {shape: [...p, K]}
          b: {shape: [K, ...]}
          c: {shape: ["...shape(a)[:-1]"], optional: true}
        outputs: {y: {shape: [...p, ...]}}
    """)
    case = files.case("mine", "inputs: {a: {shape: [2, 3, 4]}, b: {shape: [4]}, c: }")
    assert case.input_infos["c"].shape == case.constraints["y"][0].shape == (2, 3)
    wrong = files.diagnostic("mine", "inputs: {a: {shape: [2, 4]}, c: {shape: [3]}}")
    assert "is [3], but the spec's `shape(a)[:-1]` is [2]" in wrong


@pytest.mark.parametrize(
    "body",
    ["dims: {K: 2, D: 3}", "inputs: {ws: [{}, {shape: [2, 3]}]}", "inputs: {b: {shape: [2, 3]}}"],
)
def test_a_list_follows_its_count_and_index(files, body):
    files.spec("""
        inputs: {ws: {count: K, shape: [i + 1, D]}, b: {shape: [K, D]}}
        outputs: {ys: {count: K, like: ws}}
    """)
    case = files.case("mine", body)
    assert shapes(case) == {"ws[0]": (1, 3), "ws[1]": (2, 3), "b": (2, 3)}
    assert case.constraints["ys[1]"][0].shape == (2, 3)


def test_the_inputs_of_an_integer_op_are_integers(files):
    files.spec("inputs: {x: {shape: [N]}}\noutputs: {y: }\ndtypes: [int64]")
    case = files.case("mine")
    assert (case.input_infos["x"].dtype, case.grad) == ("int64", ())


def test_a_matrix_gives_ids_with_sorted_keys(files):
    files.write_case("lstm", "matrix: {is_reverse: [false, true], D: [2]}")
    assert {case.id: case.attrs["is_reverse"] for case in files.cases()} == {
        "lstm/a[D=2,is_reverse=false]": False,
        "lstm/a[D=2,is_reverse=true]": True,
    }


@pytest.mark.parametrize(
    ("body", "dtypes"),
    [
        ("dtypes: [fp32, half, bf16, float32]", ("float32", "float16", "bfloat16")),
        ("dtypes: torch.double", ("float64",)),
        ("inputs: {x: {dtype: fp32}}", ("float32",)),
    ],
)
def test_dtypes_go_by_their_usual_names(files, body, dtypes):
    assert files.case("lstm", body).dtypes == dtypes


def test_a_case_overrides_a_tolerance_key_by_key(files):
    files.spec("""
        inputs: {x: {shape: [N]}}
        outputs: {y: }
        tolerance: {floor: 2*N, float64: {atol: 1, rtol: 2}}
    """)
    case = files.case("mine", "tolerance: {float64: {rtol: 3}, fp32: {grad_rtol: 4}}")
    of_the_spec = Rule(floor=6, output=Written(1, 2))
    assert case.rule("float64") == Rule(floor=6, output=Written(1, 3), general=of_the_spec)
    assert case.rule("float32") == Rule(floor=6, grad=Written(0, 4), general=Rule(floor=6))


@pytest.mark.parametrize(
    ("op", "body", "key", "shape", "offsets"),
    [
        ("lstm", "inputs: {x: {shape: [3], lod: {offsets: [[5, -2]]}}}", "x", (3,), ((5, -2),)),
        ("lstm", "inputs: {x: {shape: [3, 16], lod: null}}", "x", (3, 16), ()),
        ("lstm", "attrs: {use_peepholes: 7}, dims: {D: 1}", "bias", (1, 7), ()),
        ("row_conv", "inputs: {x: {shape: [6, 4]}}", "x", (6, 4), ()),
        ("conv2d", "attrs: {groups: 0}, inputs: {bias: {shape: []}}", "bias", (), ()),
        ("stacked_gru", "attrs: {num_layers: -1}, inputs: {x: {shape: [1]}}", "x", (1,), ()),
    ],
)
def test_an_invalid_call_stays_as_written(files, op, body, key, shape, offsets):
    info = files.case(op, f"{body}, raises: true").input_infos[key]
    assert (info.shape, info.offsets) == (shape, offsets)


def test_names_in_any_script(files):
    files.spec("inputs: {数据: {shape: [长度, λ]}}\nattrs: {шаг: {type: int}}\noutputs: {y: }")
    case = files.case("mine", "dims: {长度: 2, λ: 1}, attrs: {шаг: 1}")
    assert shapes(case) == {"数据": (2, 1)}


def test_cases_that_travel_share_one_spec(files):
    files.spec("inputs: {x: {shape: [N]}}\noutputs: {y: }")
    case = files.case("mine")
    packed = pickle.dumps(case)
    (files.folder / "specs/mine.py").unlink()
    first, second = pickle.loads(packed), pickle.loads(packed)
    assert first.spec is second.spec
    assert first.spec.code(first.spec.reference).load().__name__ == "mine"
    assert shapes(first) == shapes(case)
