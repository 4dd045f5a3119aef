import pytest


@pytest.mark.parametrize(
    ("raises", "line", "status"),
    [
        ("true", "raise TypeError", "pass"),
        ("LookupError", "raise KeyError", "pass"),
        ("[OSError, TypeError]", "raise TypeError", "pass"),
        ("TypeError", "raise ValueError", "fail"),
        ("true", "", "fail"),
        ("true", "return None", "fail"),
        ("true", "raise NotImplementedError", "unsupported"),
        ("true", "raise opcheck.Unsupported", "unsupported"),
    ],
)
def test_only_the_kernels_own_exception_is_a_refusal(scaled, raises, line, status):
    scaled.case(inputs="{x: {dtype: int32}}", raises=raises)
    assert {check: r.status for check, r in scaled.run(line).items()} == {"error": status}


def test_a_kernel_that_opcheck_cannot_call_has_refused_nothing(scaled):
    scaled.case(inputs="{x: {dtype: int32}}", raises="true")
    result = scaled.run(extra=", gains")["error"]
    assert result.status == "error"
    assert "did you mean 'gain'" in result.message


def test_an_invalid_call_arrives_as_written(scaled):
    scaled.case(inputs="{x: {shape: [4, 5], lod: {offsets: [[0, 3, 2]]}}}", raises="KeyError")
    line = "if x.offsets[0].tolist() == [0, 3, 2] and len(x.values) == 4: raise KeyError"
    assert scaled.run(line)["error"].status == "pass"


def test_raw_means_nothing_to_a_numpy_backend(scaled):
    scaled.case(inputs="{gain: {raw: true}}", raises="true")
    assert scaled.run("raise TypeError")["error"].status == "unsupported"


@pytest.mark.parametrize(
    ("out", "lengths", "grad", "status"),
    [
        (0.7615942, [1], 0.8399487, "pass"),  # tanh(1), and 2 / cosh(1) ** 2
        (0.7615962, [1], 0.8399487, "fail"),
        (0.7615942, [1], 0.8399507, "fail"),
        (0.7615942, [0, 1], 0.8399487, "fail"),
    ],
)
def test_the_reference_faces_a_known_answer(scaled, out, lengths, grad, status):
    scaled.case(
        inputs="{x: {data: [[0.5]], lod: {lengths: [[1]]}}, gain: {data: [2]}}",
        expect=f"""
      outputs: {{out: {{data: [[{out}]], lod: {{lengths: [{lengths}]}}}}}}
      cotangents: {{out: {{data: [[1]]}}}}
      grads: {{x: {{data: [[{grad}]]}}}}""",
    )
    results = scaled.run()
    assert (results["reference"].backend, results["reference"].status) == ("reference", status)
    assert results["output"].status == "pass"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise ValueError('no')", "raised ValueError: no"),
        ("return x.values", "offsets"),
        ("return Ragged(x.values[:, :1], x.offsets)", "has shape [9, 1]"),
        ("return Ragged(x.values.astype('f4'), x.offsets)", "float64"),
    ],
)
def test_a_broken_reference_is_not_blamed_on_the_backend(scaled, body, words):
    scaled.project.write(
        "specs/scaled.py", f"from opcheck import Ragged\ndef scaled(x, gain): {body}"
    )
    (result,) = scaled.run().values()
    assert (result.backend, result.status) == ("reference", "error")
    assert words in result.message
