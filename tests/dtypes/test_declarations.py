"""What `dtype` and `unique` in a spec come to in a case."""

import numpy as np
import pytest

from opcheck.generate.values import generate


def dtypes(files, inputs, output="{like: x}", case="", more=""):
    files.spec(f"inputs: {inputs}\noutputs: {{y: {output}}}\n{more}")
    bound = files.case("mine", case)
    found = {key: str(x.dtype) for key, x in generate(bound, 0, "float16").items()}
    return [*found.values(), bound.output_dtype("y", "float16")]


@pytest.mark.parametrize(
    ("written", "case", "wanted"),
    [
        ("T", "", ["float16", "float16"]),
        ("[T, fp32]", "", ["float16", "float16"]),
        ("[T, fp32]", "inputs: {x: {dtype: float32}}", ["float32", "float32"]),
        ("[float32, T]", "inputs: {x: {dtype: T}}", ["float16", "float16"]),
        ("[float8_e5m2, int8]", "inputs: {x: {dtype: int8}}", ["int8", "int8"]),
        ("float8_e4m3fn", "", ["float8_e4m3fn", "float8_e4m3fn"]),
        ("int64", "", ["int64", "float16"]),
        ("float32", "", ["float32", "float16"]),
    ],
)
def test_an_output_is_like_its_input(files, written, case, wanted):
    assert dtypes(files, f"{{x: {{shape: [A], dtype: {written}}}}}", case=case) == wanted


@pytest.mark.parametrize(
    ("written", "wanted"),
    [
        ("x", "int8"),
        ("{like: x}", "int8"),
        ("to", "bfloat16"),
        ("'x if to is null else T'", "float16"),
    ],
)
def test_a_dtype_follows_an_input_or_an_attribute(files, written, wanted):
    inputs = f"{{x: {{shape: [A], dtype: int8}}, z: {{shape: [A], dtype: {written}}}}}"
    attrs = "attrs: {to: {choices: [null, bf16], default: null}}"
    found = dtypes(files, inputs, f"{{dtype: {written}}}", "attrs: {to: bf16}", attrs)
    assert found == ["int8", wanted, wanted]


@pytest.mark.parametrize(
    ("keys", "case", "words"),
    [
        ("dtype: flaot32", "", "did you mean 'float32'"),
        ("dtype: [T, flaot32]", "", "did you mean 'float32'"),
        ("dtype: []", "", "name each dtype once"),
        ("dtype: z", "", "move z up"),
        ("dtype: mode", "", "gives 'fast', which is no dtype"),
        ("dtype: [T, float32]", "inputs: {x: {dtype: int8}}", "wants T or float32"),
        ("dtype: int4", "inputs: {x: {data: [8]}}", "8 is no int4"),
        ("dtype: T", "outputs: {y: {dtype: float32}}", "lists no dtypes to pick from"),
        ("dtype: int64, unique: true", "", "it goes with `integers`"),
        ("dtype: int64, integers: [0, 2], unique: true", "dims: {A: 3}", "needs 3 values"),
        ("added: true", "", "make it `optional`"),
        ("unread: 'lenght > 0'", "", "unknown name 'lenght'"),
        ("unread: 'mine.py:mask'", "", "unknown function 'mask'"),
    ],
)
def test_a_mistake_gives_one_message(files, keys, case, words):
    files.spec(
        f"inputs: {{x: {{shape: [A], {keys}}}, z: {{shape: [A]}}}}\noutputs: {{y: }}\n"
        "attrs: {mode: {choices: [fast], default: fast}}"
    )
    assert words in files.diagnostic("mine", case)


@pytest.mark.parametrize(
    ("dtype", "source", "ends"),
    [
        ("int4", "", (-8, 7)),
        ("[int8, uint4]", "", (-128, 127)),
        ("[uint4, uint8]", "integers: [0, 256]", (0, 15)),
        ("[int8, T]", "uniform: [-3.2, 3.2]", (-3, 3)),
        ("float4_e2m1fn", "", (-6, 6)),
        ("float8_e4m3fn", "uniform: [-900, 900]", (-448, 448)),
        ("float8_e8m0fnu", "", (0.25, 4)),
    ],
)
def test_drawn_values_fit_their_dtype(files, dtype, source, ends):
    files.spec(f"inputs: {{x: {{shape: [4000], dtype: {dtype}, {source}}}}}\noutputs: {{y: }}")
    values = generate(files.case("mine"), 0, "float32")["x"].astype(float)
    assert (values.min(), values.max()) == ends


def test_a_case_runs_only_in_dtypes_that_hold_its_values(files):
    files.spec("inputs: {x: {shape: [A]}}\noutputs: {y: }\ndtypes: [float32, int8, uint8]")
    assert files.case("mine", "inputs: {x: {data: [-1]}}").dtypes == ("float32", "int8")
    nan = "inputs: {x: {set: [{at: last, value: .nan}]}}"
    assert files.case("mine", nan).dtypes == ("float32",)
    assert "int8 cannot hold" in files.diagnostic("mine", f"{nan}, dtypes: [float32, int8]")


class TestUnique:
    @pytest.fixture
    def draw(self, files):
        keys = "shape: [N], dtype: int64, integers: [2, P], excluding: 5, unique: true"
        files.spec(f"dims: {{N: 20, P: 23}}\ninputs: {{x: {{{keys}}}}}\noutputs: {{y: }}")
        return lambda case, seed=0: generate(files.case("mine", case), seed, "float32")["x"]

    def test_a_full_draw_is_a_permutation(self, draw):
        assert sorted(draw("")) == [2, 3, 4, *range(6, 23)]
        assert not np.array_equal(draw(""), draw("", seed=1))

    def test_a_sparse_draw_has_no_repeats(self, draw):
        assert len(set(draw("dims: {N: 500, P: 2100}"))) == 500

    def test_set_moves_a_value_and_repeats_only_one_from_outside(self, draw, files):
        values = draw("inputs: {x: {set: [{at: last, value: low}]}}")
        assert (values[-1], len(set(values))) == (2, 20)
        assert draw("inputs: {x: {set: [{at: [[0, 2]], value: -1}]}}")[:2].tolist() == [-1, -1]
        assert "repeats 2" in files.diagnostic(
            "mine", "inputs: {x: {set: [{at: all, value: low}]}}"
        )
