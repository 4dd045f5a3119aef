"""The ops of `opcheck.reference.rope`."""

import numpy as np
import pytest

from opcheck.reference.rope import rope


@pytest.mark.parametrize(("interleaved", "want"), [(False, [-3, 2, 1, 4]), (True, [-2, 1, 3, 4])])
def test_rope_turns_the_first_pair_by_a_right_angle(interleaved, want):
    cos, sin = np.array([[0.0, 1]]), np.array([[1.0, 0]])
    assert rope(np.array([[1.0, 2, 3, 4]]), cos, sin, interleaved).tolist() == [want]
