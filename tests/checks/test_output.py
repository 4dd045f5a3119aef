import pytest

DTYPES = ["float64", "float32", "float16", "bfloat16"]


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_correct_kernel_passes_every_check_at_the_tight_grade(scaled, dtype):
    results = scaled.run(dtype=dtype, options="strided=True")
    assert set(results) == {"output", "grad", "purity", "repeat", "strides", "isolation"}
    assert not scaled.failed(results)
    assert results["output"].grade == results["grad"].grade == "tight"
    assert results["output"].device == "cpu"


@pytest.mark.parametrize(
    ("dtype", "factor"),
    [("float64", 1e-12), ("float32", 1e-4), ("float16", 0.1), ("bfloat16", 0.8)],
)
def test_one_wrong_element_is_located(scaled, dtype, factor):
    results = scaled.run(f"out[5, 2] += {factor}", dtype=dtype)
    assert scaled.failed(results) == {"output"}
    assert results["output"].message.startswith("out[5, 2]: sequence 2, step 2 of 4")
    assert results["output"].mismatch.wrong == 1
    assert results["output"].ratio > 1


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("out = out.astype('f8')", "dtype float64, want float32"),
        ("out = out[:-1]", "shape [8, 5], want [9, 5]"),
        ("return out", "is dense"),
        ("return Ragged(out, [np.array([0, 3, 7, 9])])", "offsets [[0, 3, 7, 9]]"),
        ("return Ragged(out, x.offsets[0])", "tuple of integer vectors"),
        ("return None", "returned nothing"),
        ("return Ragged(out, x.offsets), out", "2 output(s)"),
        ("return 'out'", "is str"),
        ("out[0, 0] = np.nan", "got nan"),
        ("out[0, 0] = np.inf", "got inf"),
    ],
)
def test_a_result_of_the_wrong_kind_fails(scaled, fault, words):
    result = scaled.run(fault, checks=["output"])["output"]
    assert result.status == "fail"
    assert words in result.message


@pytest.mark.parametrize(
    ("fault", "pattern"),
    [
        ("out[x.offsets[0][1:] - 1] = 9", "the last row of each sequence"),
        ("out[[0, 1, 3, 4, 7, 8]] = 9", "the first 2 rows of each sequence"),
        ("out[:, 16:] = 9", "the last 3 channels, past a multiple of 8"),
        ("out[3:] = 9", "each sequence but the first"),
        ("out[3:7] = 9", "sequence 2, which follows an empty one"),
        ("out *= 1.5", "1.5 times the right one"),
    ],
)
def test_a_pattern_is_named(scaled, fault, pattern):
    scaled.case(inputs="{x: {shape: [9, 19], lod: {lengths: [[3, 0, 4, 2]]}}}")
    assert pattern in scaled.run(fault, checks=["output"])["output"].message


def test_a_tile_is_named(scaled):
    scaled.case(dims="{C: 64}", inputs="{x: {lod: {lengths: [[32, 32]]}}}")
    message = scaled.run("out[8:12, 16:24] = 9", checks=["output"])["output"].message
    assert "only in sequence 0, and in channels 16 to 23" in message


def test_scattered_errors_get_no_pattern(scaled):
    assert not scaled.run("out[1, 3] = out[7, 0] = 9")["output"].mismatch.pattern


def test_rounding_at_each_step_is_standard_and_tight_rejects_it(scaled):
    stepwise = "out = np.tanh(x.values * gain)"
    assert scaled.run(stepwise, dtype="float16")["output"].grade == "standard"
    result = scaled.run(stepwise, dtype="float16", tight=True)["output"]
    assert result.status == "fail"
    assert "not the tight one" in result.message


def test_a_written_tolerance_replaces_the_derived_one(scaled):
    scaled.case(tolerance="{float32: {atol: 1e-2}}")
    assert scaled.run("out += 9e-3")["output"].status == "pass"
    assert scaled.run("out += 11e-3")["output"].status == "fail"
    scaled.case(tolerance="{float32: {atol: 1e-12}}")
    assert scaled.run()["output"].status == "fail"


def test_exact_allows_no_ulp(scaled):
    scaled.project.write("specs/scaled.py", "def scaled(x, gain): return x")
    scaled.case(tolerance="{exact: true}", grad="false")
    assert scaled.run("out = x.values")["output"].status == "pass"
    assert scaled.run("out = np.nextafter(x.values, np.float32(9))")["output"].status == "fail"


def test_an_ill_conditioned_case_is_inconclusive_unless_there_is_a_stray_nan(scaled):
    reference = """
        from opcheck import Ragged
        def scaled(x, gain): return Ragged(x.values - x.values.mean() + 0 * gain, x.offsets)
    """
    scaled.project.write("specs/scaled.py", reference)
    scaled.case(inputs="{x: {uniform: [200, 204]}}", grad="false")
    assert scaled.run(dtype="bfloat16")["output"].status == "inconclusive"
    assert scaled.run("out[0] = np.nan", dtype="bfloat16")["output"].status == "fail"
    assert scaled.run(dtype="float32")["output"].status == "fail"


def test_nan_must_be_where_the_reference_has_it(scaled):
    scaled.case(inputs="{x: {set: [{at: middle, value: .nan}]}}", grad="false")
    assert not scaled.failed(scaled.run())
    assert scaled.run("out = np.nan_to_num(out)")["output"].status == "fail"


def test_a_sequential_sum_of_equal_terms_is_no_false_alarm(project):
    project.write(
        "cases/sum.yaml",
        "{op: reduce_sum, cases: [{name: c, inputs: {x: {shape: [20000], data: 0.1}}}]}",
    )
    project.write(
        "mine.py",
        """
        import opcheck
        opcheck.Backend("mine").kernel("reduce_sum")(lambda x: x.cumsum()[-1])
        """,
    )
    results = project.check("mine.py", dtypes=["float32", "float64"], checks=["output"])
    assert [result.status for result in results] == ["pass", "pass"]


def test_an_exception_is_one_error_with_the_kernels_own_traceback(scaled):
    results = scaled.run("raise KeyError('oops')")
    assert [(r.check, r.status) for r in results.values()] == [("output", "error")]
    assert "mine.py" in results["output"].log.splitlines()[1]


@pytest.mark.parametrize("exception", ["opcheck.Unsupported('not this')", "NotImplementedError"])
def test_a_declined_call_is_unsupported(scaled, exception):
    assert {r.status for r in scaled.run(f"raise {exception}").values()} == {"unsupported"}


@pytest.mark.parametrize(("size", "status"), [(1, "fail"), (1000, "pass")])
def test_a_floor_may_follow_the_values(scaled, size, status):
    scaled.case(inputs=f"{{x: {{data: {size}}}}}", tolerance="{floor: max(abs(x))}", grad="false")
    assert scaled.run("out += 1e-4")["output"].status == status


@pytest.mark.parametrize("odd", [".inf", ".nan"])
@pytest.mark.parametrize("floor", ["max(abs(gain))", "max(abs(gain)) * levels(x)"])
@pytest.mark.parametrize(("error", "status"), [(1e-4, "pass"), (1e-2, "fail")])
def test_a_floor_follows_only_the_finite_ones_of_written_values(scaled, odd, floor, error, status):
    inputs = f"{{gain: {{data: [1, 1000, {odd}]}}}}"
    scaled.case(inputs=inputs, tolerance=f"{{floor: {floor}}}", grad="false")
    assert scaled.run(f"out += {error}")["output"].status == status
