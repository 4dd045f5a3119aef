"""Each mistake gets its file, line, cause and mend; all come at once, and none follows another."""

import re
import tracemalloc

import pytest


def assert_marked(files, name):
    """Every `# ! words` in the file marks a mistake on its line, and there are no others."""
    lines = enumerate((files.folder / name).read_text().splitlines(), 1)
    marks = [(number, line.partition("# ! ")[2]) for number, line in lines if "# ! " in line]
    found = files.diagnostics()
    assert [re.match(r"(.*?:\d+): ", each)[1] for each in found] == [
        f"{name}:{number}" for number, _ in marks
    ], found
    for diagnostic, (_, words) in zip(found, marks, strict=True):
        assert words in diagnostic


def test_all_mistakes_of_a_case_file_at_once(files):
    files.write(
        "cases/a.yaml",
        """
        op: lstm
        edge: true  # ! did you mean 'edges'
        cases:
          - name: many
            dims:
              d: 2  # ! did you mean 'D'
              is_reverse: 1  # ! move it under `attrs`
            inputs:
              x:
                shape: [8, 16]
                lod: {lengths: [[2, 3, 2]]}  # ! the lengths add up to 7, but x has 8 rows
              weight:
                data:
                  - [1, 2]
                  - [3]  # ! expected a row of 2
              bias: {lod: [0, 2]}  # ! {lengths: [[0, 2]]} or {offsets: [[0, 2]]}
              c_0: {}  # ! did you mean 'c0'
            attrs:
              is_revers: true  # ! did you mean 'is_reverse'
              gate_activation: sigmod  # ! did you mean 'sigmoid'
            grad:
              - x
              - wieght  # ! did you mean 'weight'
            dtypes: [flaot32]  # ! did you mean 'float32'
            tolerance: {atol: 1e-3}  # ! put it under a dtype
            expect:
              sorce: a book  # ! did you mean 'source'
              outputs:
                hiden: {data: 1}  # ! did you mean 'hidden'
                cell: {data: [[1]], shape: [2, 1]}  # ! correct one, or drop `shape`
          - name: sizes
            tag: [deep]  # ! did you mean 'tags'
            inputs:
              weight: {shape: [2, 8]}
              x: {shape: [3, 12]}  # ! `4*D` is 8 (D = 2 from axis 0 of weight)
          - name: combinations
            matrix: {use_peepholes: [true, false]}
            inputs:
              bias: {shape: [1, 7]}  # ! with [use_peepholes=false]:
          - name: matrix
            matrix:
              is_reverse:
                - true
                - yes  # ! expected true or false
              D: [2, 2]  # ! 2 is there twice
            attrs: {peepholes: true}  # ! did you mean 'use_peepholes'
          - name: fine
          - name: fine  # ! is taken, at cases/a.yaml:47
          - nmae: other  # ! did you mean 'name'
          - just text  # ! a case is a mapping
          - name: twice
            tags: []
            tags: []  # ! duplicate key
        """,
    )
    assert_marked(files, "cases/a.yaml")


def test_all_mistakes_of_a_spec_at_once(files):
    files.write("specs/mine.py", "def mine(x, y, z, wrt, mode, count, step): ...")
    files.write(
        "specs/mine.yaml",
        """
        op: mine
        summery: Text.  # ! did you mean 'summary'
        reference: mine.py:mine  # ! takes `step`, but the spec has `steps`
        dims:
          Width: 3  # ! did you mean 'width'
          B: {range: [3, 1]}  # ! runs backwards
        inputs:
          x: {shape: [T, width], lod: N}  # ! for a count of sequences write [N]
          y: {shape: [..., B, ...rest]}  # ! only one `...`
          z: {shape: [2 if mod else 3]}  # ! did you mean 'mode'
          wrt: {shape: []}  # ! rename it
        attrs:
          mode: {choices: [sum, mean], default: sum}
          count: {type: integer}  # ! did you mean 'int'
          steps:
            type: int
            default: 1.5  # ! expected a whole number
        outputs:
          out: {shape: [Q]}  # ! the reference decides is `_`
          same: {like: xx}  # ! did you mean 'x'
        where:
          - mode == mean  # ! put it in quotes
          - mode != 'maen'  # ! did you mean 'mean'
          - B = 2  # ! not an expression
          - lenghts(x) > 0  # ! did you mean 'lengths'
        independent: C  # ! unknown symbol
        tolerance: {floor: max(B, 1)}  # ! quote it
        """,
    )
    files.write_case("mine", "dims: {B: 1}")
    assert_marked(files, "specs/mine.yaml")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("inputs: {x: {data: }}", "nothing follows it"),
        ("inputs: {x: {data: [[1, nan]]}}", "x.data[0][1]: 'nan' is not a number"),
        ("inputs: {x: {data: 1, uniform: [0, 1]}}", "keep one"),
        ("inputs: {x: [1, 2]}", "write {data: [1, 2]}"),
        ("inputs: {x: [{}]}", "one tensor, not a list"),
        ("inputs: {x: {lengths: [[2]]}}", "write `lod: {lengths: ...}`"),
        ("inputs: {x: {lod: {lengths: [2, 3]}}}", "[[2, 3]]"),
        ("inputs: {x: {lod: {lengths: [[2.0, 3.0]]}}}", "expected a whole number"),
        ("inputs: {x: {lod: {offsets: [[2, 3]]}}}", "write `lengths:`"),
        ("inputs: {x: {lod: {lengths: [[1], [2]]}}}", "wants [T, 4*D] with 1 LoD level"),
        ("inputs: {x: {shape: [7, 15]}}", "for any whole D"),
        ("inputs: {x: {dtype: int32}}", "add `raises: true`"),
        ("inputs: {x: {dtype: float}}", "float64 in NumPy and float32 in torch"),
        ("inputs: {x: {dtype: fp32}, bias: {dtype: fp16}}", "share the case's dtype"),
        ("inputs: {x: {uniform: [1, 0]}}", "lower end first"),
        ("inputs: {x: {uniform: [0, .inf]}}", "not a finite number"),
        ("inputs: {x: {uniform: [0, d]}}", "did you mean 'D'"),
        ("inputs: {x: {integers: [2, 2]}}", "high excluded"),
        ("inputs: {x: {set: [{at: [99], value: 0}]}}", "reaches outside"),
        ("inputs: {h0: }", "requires `given(c0) or not given(h0)`"),
        ("grad: [h0]", "add `h0: {}`"),
        ("attrs: {use_peephole: false}, inputs: {bias: {shape: [1, 4]}}", "'use_peepholes'"),
        ("raise: true, inputs: {x: {shape: [3]}}", "did you mean 'raises'"),
        ("raises: yes", "write true or false"),
        ("raises: TypeError ValueError", "is no class"),
        ("matrix: {D: [1]}, dims: {D: 1}", "keep one"),
        ("tolerance: {float64: {atol:1e-3}}", "space after the colon"),
        ("tolerance: {fp32: {}, float32: {}}", "float32 is here twice"),
        ("tolerance: {floor: -1}", "from 0 up"),
        ("'<<': {}", "unknown key '<<'"),
    ],
)
def test_one_mistake_gives_one_message(files, body, words):
    diagnostic = files.diagnostic("lstm", body)
    assert diagnostic.startswith("cases/a.yaml:3: ")
    assert words in diagnostic


ANSWERED = "inputs: {x: {data: [1, 2], lod: {lengths: [[2]]}}, n: {data: 1}}, expect: "


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("inputs: {n: {data: 1.5}}", "1.5 is no int8"),
        ("inputs: {n: {integers: [0, 999]}}", "outside int8"),
        ("inputs: {n: {uniform: [0, 1]}}", "use `integers`"),
        ("grad_outputs: [at]", "at has no gradient"),
        ("expect: {outputs: {y: {data: 1}}}", "give x, n `data` or a `file`"),
        (ANSWERED + "{source: a book}", "it checks nothing"),
        (ANSWERED + "{outputs: {y: }}", "give it `data` or a `file`"),
        (ANSWERED + "{outputs: {y: {data: [[1, 2]], shape: [2, 1]}}}", "drop `shape`"),
        (ANSWERED + "{outputs: {y: {data: [1], lod: {lengths: [[2]]}}}}", "add up to 2"),
        (ANSWERED + "{outputs: {y: {data: [1]}}, dtype: half}", "float64 or float32"),
        (ANSWERED + "{grads: {x: {data: [1, 2]}}}", "add the `cotangents`"),
        (ANSWERED + "{grads: {n: {data: 1}}}", "n has no gradient"),
        (
            ANSWERED + "{cotangents: {y: {data: 1}}, "
            "grads: {x: {data: [1, 2], lod: {lengths: [[1, 1]]}}}}",
            "has the LoD of x",
        ),
    ],
)
def test_mistakes_in_integers_and_answers(files, body, words):
    files.spec("""
        inputs: {x: {shape: [T], lod: [N]}, n: {shape: [], dtype: int8}}
        outputs: {y: , at: {dtype: int64}}
    """)
    assert words in files.diagnostic("mine", body)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("inputs: {x: {shape: [max(A, B)]}}", "quote it"),
        ("inputs: {x: {shape: [-1]}}", "`_` is any"),
        ("inputs: {x: }", "`shape` is missing"),
        ("inputs: {x: {shape: [...], lod: [N]}}", "write [T, ...]"),
        ("inputs: {x: {shape: [T], lod: x}}", "in a circle"),
        ("inputs: {x: {shape: ['shape(x)[0]']}}", "in a circle"),
        ("inputs: {x: {shape: [A]}}\ndims: {A: B, B: A}", "depends on itself"),
        ("inputs: {x: {shape: [2], dtype: int64, integers: [0, x]}}", "its own values"),
        ("inputs: {x: {shape: [A]}}\natrs: {k: {type: int}}\nwhere: k > 0", "'attrs'"),
        ("inputs: {x: {shape: [A]}}\nformat: 2", "upgrade opcheck"),
        ("inputs: {\u00b5: {shape: [A]}}", "Python reads this name as"),
        ("inputs: {x: {shape: [A]}", "close the bracket"),
    ],
)
def test_one_mistake_in_a_spec_gives_one_message(files, body, words):
    files.spec(f"{body}\noutputs: {{y: }}")
    assert words in files.diagnostic("mine")


@pytest.mark.parametrize(
    ("op", "body"),
    [
        ("lstm", "dims: {D: 100000}"),
        ("lstm", "dims: {N: 40000000}"),
        ("lstm", "inputs: {x: {data: 0, shape: [99999999, 16]}}"),
        ("lstm", "inputs: {x: {shape: [0, 99999999999999999999]}}, raises: true"),
        ("lstm", "inputs: {x: {lod: {lengths: [[99999999999]]}}}"),
        ("stacked_gru", "attrs: {num_layers: 30}, dims: {D: 1000}, inputs: {weight_ih: {data: 0}}"),
        ("sequence_mask", "inputs: {length: {data: [10000000000]}}"),
        ("sequence_mask", "inputs: {length: {integers: [999999999, 9999999999]}}"),
    ],
)
def test_a_size_over_the_limit_takes_no_memory(files, op, body):
    tracemalloc.start()
    try:
        diagnostic = files.diagnostic(op, body)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert diagnostic.startswith("cases/a.yaml:3: ")
    assert "--max-elements" in diagnostic
    assert peak < 50e6  # most of it the buffer into which a file is read


def test_the_limit_on_elements_can_be_raised(files):
    files.write_case("lstm", "dims: {D: 100000}")
    (case,) = files.cases(max_elements=10**11)
    assert case.input_infos["weight"].shape == (100_000, 400_000)


@pytest.mark.parametrize(
    ("op", "body", "words"),
    [
        ("stacked_gru", "attrs: {num_layers: 1000000000}", "keep to 10,000"),
        ("softmax", f"inputs: {{x: {{shape: {[1] * 70}}}}}", "keep to 32"),
        ("lstm", f"matrix: {{D: {[*range(101)]}, N: {[*range(100)]}}}", "10,000 combinations"),
    ],
    ids=["list", "rank", "matrix"],
)
def test_other_limits(files, op, body, words):
    assert words in files.diagnostic(op, body)
