"""An output that a kernel writes into an input."""

import pytest

APPEND = """
dims: {P: 9, N: 3, D: 8}
inputs:
  cache: {shape: [P, D], dtype: %s}
  x: {shape: [N, D]}
  slots: {shape: [N], dtype: int64, integers: [0, P], unique: true}
outputs: {new: {updates: cache}}
"""
PURE_APPEND = """
def op(cache, x, slots):
    new = cache.astype(float)
    new[slots] = 3 * x
    return new
"""
WRITE = "def op(cache, x, slots):\n    cache[slots] = (3 * x.astype(f32)).astype(cache.dtype)\n"
STEP = """
dims: {N: 300}
inputs:
  p: {shape: [N], uniform: [0.5, 2], differentiable: false}
  g: {shape: [N], differentiable: false}
outputs: {new: {updates: p}}
"""
PURE_STEP = "def op(p, g): return p * (1 - 1e-6) - 1e-4 * g"


@pytest.mark.parametrize("dtype", ["T", "float8_e4m3fn", "float4_e2m1fn"])
@pytest.mark.parametrize("ending", ["", "    return cache\n"])
def test_the_kernel_may_return_it_or_not_and_is_pure(op, dtype, ending):
    op.define(APPEND % dtype, PURE_APPEND)
    results = op.run(WRITE + ending, backend='Backend("mine", strided=True)')
    assert {results[c].status for c in ("output", "purity", "repeat", "strides")} == {"pass"}


def test_a_kernel_that_only_returns_it_is_told_to_write(op):
    op.define(APPEND % "T", PURE_APPEND)
    kernel = WRITE.replace("\n", "\n    cache = cache.copy()\n", 1) + "    return cache"
    assert "cache is unchanged; the kernel must write" in op.wrong(kernel)["output"]


@pytest.mark.parametrize("change", ["np.nextafter(cache[free], 9)", "-cache[free]"])
def test_the_rest_keeps_its_bits(op, change):
    op.define(APPEND % "T", PURE_APPEND, "inputs: {cache: {data: 0, shape: [9, 8]}}")
    kernel = WRITE + f"    free = min({{*range(9)}} - {{*slots}})\n    cache[free] = {change}"
    message = op.wrong(kernel)["output"]
    assert "leaves these elements of cache as they were" in message
    assert "(8 of 72 elements)" in message


def test_an_element_that_comes_out_the_same_by_chance_may_round(op):
    op.define(
        STEP,
        "def op(p, g): return 0.75 * p + 0.25 * g",
        "inputs: {p: {data: [3, 1]}, g: {data: [3, 2]}}",
    )
    assert op.wrong("def op(p, g): p[:] = np.nextafter(0.75 * p + 0.25 * g, f32(9))") == {}


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "bfloat16"])
def test_a_step_in_two_stores_passes(op, dtype):
    op.define(STEP, PURE_STEP)
    kernel = """
    def op(p, g):
        wide = np.float64 if p.dtype == np.float64 else f32
        p[:] = p.astype(wide) * (1 - 1e-6)
        p[:] = p.astype(wide) - 1e-4 * g.astype(wide)
    """
    assert op.wrong(kernel, dtype) == {}


def test_a_small_step_on_a_large_parameter_counts(op):
    op.define(STEP, PURE_STEP)
    wrong = op.wrong("def op(p, g): p[:] = p * (1 - 1e-6) - 1.01e-4 * g")
    assert "it changed by" in wrong["output"]
    # The same error passes in an output that is no update.
    op.define(STEP.replace("updates", "like"), PURE_STEP)
    assert op.wrong("def op(p, g): return p * (1 - 1e-6) - 1.01e-4 * g") == {}


def test_doing_nothing_is_no_pass_where_the_step_is_about_one_unit(op):
    op.define(STEP, "def op(p, g): return p - 4e-3 * g")
    assert op.run("def op(p, g): pass", "bfloat16")["output"].status == "inconclusive"


def test_lists_and_absent_inputs(op):
    op.define(
        """
        dims: {L: 2}
        inputs:
          ps: {shape: [i + 2], count: L}
          momentum: {shape: [1], optional: true}
        outputs: {new_ps: {updates: ps}, new_momentum: {updates: momentum}}
        """,
        "def op(ps, momentum): return [2 * p for p in ps], momentum and momentum + 1",
    )
    kernel = """
    def op(ps, momentum):
        for p in ps[:%d]:
            p *= 2
        if momentum is not None:
            momentum += 1
    """
    assert op.wrong(kernel % 2) == {}
    assert "new_ps[1]" in op.wrong(kernel % 1)["output"]
    op.case("inputs: {momentum: {}}")
    assert op.wrong(kernel % 2) == {}


def test_a_large_update_is_judged_in_slices(op):
    op.define(STEP, PURE_STEP, "dims: {N: 200000}")
    kernel = "def op(p, g):\n    p[:] = p * (1 - 1e-6) - 1e-4 * g\n"
    assert op.wrong(kernel, checks=["output"]) == {}
    assert "new[199999]" in op.wrong(kernel + "    p[-1] += 2e-6", checks=["output"])["output"]


@pytest.mark.parametrize(
    ("outputs", "words"),
    [
        ("{y: {updates: z}}", "unknown input 'z'"),
        ("{y: {updates: x, shape: [A]}}", "remove `shape`"),
        ("{y: {updates: x, dtype: float32}}", "remove `dtype`"),
        ("{y: {updates: x}, z: {updates: x}}", "y updates x already"),
    ],
)
def test_a_mistake_gives_one_message(files, outputs, words):
    files.spec(f"inputs: {{x: {{shape: [A]}}}}\noutputs: {outputs}")
    assert words in files.diagnostic("mine")


def test_autograd_follows_an_update(op):
    op.define(APPEND % "T", PURE_APPEND)
    right = "def op(cache, x, slots): cache[slots] = 3 * x"
    assert op.wrong(right, backend="TorchBackend('mine')") == {}
    detached = "def op(cache, x, slots): cache[slots] = 2 * x + x.detach()"
    assert "grad x" in op.wrong(detached, backend="TorchBackend('mine')")["grad"]


@pytest.mark.parametrize("shape", ["[]", "[0]", "[3]"])
@pytest.mark.parametrize("dtype", ["T", "float8_e5m2", "int64", "int4"])
def test_scalars_empty_tensors_and_counters(op, shape, dtype):
    source = "integers: [-4, 4]" if "int" in dtype else "uniform: [1, 2]"
    inputs = f"inputs: {{p: {{shape: {shape}, dtype: {dtype}, {source}}}}}"
    op.define(inputs + "\noutputs: {new: {updates: p}}", "def op(p): return p + 1")
    kernel = "def op(p): p[...] = (p.astype(f32) + %d).astype(p.dtype)"
    assert op.wrong(kernel % 1) == {}
    assert ("output" in op.wrong(kernel % 2)) == (shape != "[0]")


def test_a_ragged_update_beside_a_buffer(op):
    op.define(
        """
        inputs: {x: {shape: [R, 2], lod: [N]}}
        outputs: {new: {updates: x}, old: {like: x, dtype: int8}}
        independent: true
        """,
        "def op(x): return [opcheck.Ragged(k * x.values, x.offsets) for k in (2, 100)]",
    )
    kernel = """
    def op(x, buffers):
        buffers["old"][:] = np.rint(100 * x.values)
        x.values[:] *= 2
    """
    results = op.run(kernel)
    assert {results[c].status for c in ("output", "bounds", "isolation", "purity")} == {"pass"}


AVERAGE = """
dims: {N: 300}
inputs:
  old: {shape: [N], uniform: [1, 2], differentiable: false}
  x: {shape: [N], normal: [0, 0.001], differentiable: false}
outputs: {new: {updates: old}}
"""


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_an_average_may_round_at_the_size_of_the_old_value(op, dtype):
    op.define(AVERAGE, "def op(old, x): return 0.003 * old + 0.997 * x")
    step = "def op(old, x): old += old.dtype.type(%s) * (x - old)"
    assert op.wrong(step % 0.997, dtype) == {}
    assert "output" in op.wrong(step % 0.98, dtype)


def test_an_old_value_that_is_overwritten_excuses_nothing(op):
    op.define(AVERAGE, "def op(old, x): return 3 * x")
    assert "output" in op.wrong("def op(old, x): old[:] = 0", "bfloat16")
