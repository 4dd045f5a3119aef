"""The references run with NumPy's warnings off, as they do in the oracle."""

import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _quiet_numpy():
    with np.errstate(all="ignore"):
        yield
