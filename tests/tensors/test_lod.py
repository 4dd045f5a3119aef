import pytest
from hypothesis import given
from hypothesis import strategies as st

from opcheck.cases.lengths import PATTERNS, generate_lengths
from opcheck.tensors import lod


@st.composite
def lods(draw):
    levels, count = [], draw(st.integers(0, 4))
    for _ in range(draw(st.integers(1, 3))):
        levels.append(draw(st.lists(st.integers(0, 3), min_size=count, max_size=count)))
        count = sum(levels[-1])
    return levels


@given(lods())
def test_lengths_and_offsets_say_the_same(levels):
    offsets = lod.to_offsets(levels)
    assert [level[-1] for level in offsets] == list(map(sum, levels))
    assert lod.from_offsets(offsets) == lod.from_lengths(levels) == tuple(map(tuple, levels))


@given(lods().filter(lambda levels: len(levels) > 1), st.data())
def test_an_inner_level_of_another_size_is_refused(levels, data):
    levels[data.draw(st.integers(1, len(levels) - 1))].append(0)
    with pytest.raises(ValueError, match="covers"):
        lod.from_lengths(levels)


@pytest.mark.parametrize(
    ("offsets", "cause"),
    [([[2, 3]], "start at 0"), ([[]], "start at 0"), ([[0, 3, 2]], "never decrease")],
)
def test_bad_offsets(offsets, cause):
    with pytest.raises(ValueError, match=cause):
        lod.from_offsets(offsets)


@given(
    st.sampled_from(sorted(PATTERNS)),
    st.lists(st.integers(1, 9), min_size=1, max_size=3),
    st.integers(0, 50),
    st.integers(0, 5),
)
def test_generated_lengths_have_the_counts_and_rows_asked_for(pattern, counts, rows, turn):
    levels = lod.from_lengths(generate_lengths(pattern, counts, rows, turn))
    assert list(map(len, levels)) == counts
    assert sum(levels[-1]) == rows
