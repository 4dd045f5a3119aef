"""How copies, conversions, joins and factories are recorded."""

import torch


def test_a_cast_in_a_training_step_has_a_case_in_each_direction(recording):
    x, upstream = torch.randn(3, 4, requires_grad=True), torch.randn(3, 4).bfloat16()
    with recording():
        x.bfloat16().backward(upstream)
    casts = {(case["dtypes"][0], case["attrs"]["to"]) for case in recording.cases("cast")}
    assert casts == {("float32", "bfloat16"), ("bfloat16", "float32")}
    assert not recording.coverage["missing"]
    recording.check()


def test_a_copy_in_the_same_dtype_is_a_clone(recording):
    x = torch.randn(3, 4)
    with recording():
        x.to(torch.float32, copy=True)
    assert recording.ops == {"clone"}


def test_cat_skips_an_empty_cache_and_converts_other_dtypes(recording):
    pieces = [torch.tensor([]), torch.randn(2, 3), torch.randn(2, 5).half()]
    with recording():
        torch.cat(pieces, -1)
    (case,) = recording.cases("cat")
    assert [each["shape"] for each in case["inputs"]["xs"]] == [[2, 3], [2, 5]]
    assert recording.ops == {"cat", "cast"}
    recording.check()


def test_a_number_is_written_as_the_dtype_holds_it(recording):
    mask = torch.ones(2, dtype=torch.bool)
    with recording():
        torch.full_like(mask, -2.7, dtype=torch.int8)
        torch.scalar_tensor(-torch.inf)
        mask.fill_(0)
    found = {case["dtypes"][0]: case["attrs"]["fill_value"] for case in recording.cases("full")}
    assert found == {"int8": -2, "float32": -torch.inf, "bool": False}
    recording.check()
