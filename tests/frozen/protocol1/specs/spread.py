import numpy as np

from opcheck import Ragged


def spread(x, scales, least):
    sums = np.concatenate([np.maximum(each, least).cumsum(0) for each in x.sequences()])
    return [Ragged(sums * each, x.offsets) for each in scales]
