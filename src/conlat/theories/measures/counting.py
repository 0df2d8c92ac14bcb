"""A context in the form in which kernels count attributes over extents."""

import numpy as np

from conlat.core.context import Context
from conlat.core.sets import words_for
from conlat.kernels.measures.counting import Table
from conlat.kernels.simd import LANES

_CELLS_PER_CROSS = 128
"""Past this, bits take much more memory than lists, and save no time."""


def table_of(context: Context) -> Table:
    rows, (objects, attributes) = context.rows, context.shape
    bits, padded = np.zeros((0, 0), np.int64), 0
    if objects * attributes <= _CELLS_PER_CROSS * context.crosses:
        padded = -(-attributes // LANES) * LANES
        bits = np.zeros((words_for(objects), padded), np.int64)
        bits[:, :attributes] = context.columns.bits().words.T
    mean_length = context.crosses // max(objects, 1) + 1
    return Table(rows.starts, rows.items, bits.ravel(), attributes, padded, mean_length)
