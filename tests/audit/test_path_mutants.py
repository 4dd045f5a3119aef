"""Faults on a path that only some sizes take."""

SPEC = """
op: doubled
reference: doubled.py:doubled
dims: {D: {default: 4, model: [256]}}
inputs: {x: {shape: [D]}}
outputs: {out: {like: x}}
dtypes: [float64]
"""


def test_small_cases_miss_them_until_the_saved_ones_are_added(project, audited):
    project.write("specs/doubled.yaml", SPEC)
    project.write("specs/doubled.py", "def doubled(x): return x + x")
    project.write("cases/doubled.yaml", "{op: doubled, cases: [name: small]}")
    assert {(each.kind, each.fault) for each in audited(save="cases").survivors} == {
        ("shape", "the result is all zeros if `D` is over 255"),
        ("shape", "the result is all zeros if `D` is over 65,536"),
    }
    assert audited().score == 100
