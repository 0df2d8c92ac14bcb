"""The grid that layouts work on. Neighbours in a row, and the ends of an edge, are `GAP` apart."""

from typing import NamedTuple

import numpy as np

from conlat.drawing.order import Order

GAP = 2
CLEARANCE = 0.4
"""How near a node may come to an edge that is not its own."""


class Grid(NamedTuple):
    heights: np.ndarray
    """A first y for each node, midway between the highest and the lowest that it could have."""
    step: float
    """Every x is a multiple of this."""
    stretch: float
    """How much longer a unit of y is drawn than one of x, so that wide orders are not flat."""

    @property
    def rows(self) -> np.ndarray:
        """`heights`, in whole rows."""
        return self.heights // GAP * GAP


def grid_for(order: Order) -> Grid:
    """Choose the grid for an order that is not empty."""
    lowest = order.dual.depths
    highest = lowest.max() - order.depths
    # A ragged end, such as the bottom of an iceberg, stays ragged.
    has_top, has_bottom = (np.count_nonzero(ends == 0) == 1 for ends in (order.depths, lowest))
    if has_top != has_bottom:
        lowest = highest = highest if has_top else lowest
    heights = (lowest + highest).astype(float)
    widest = np.bincount((lowest + highest) // GAP).max()
    stretch = max(1.0, round(4 * 0.9 * widest / (lowest.max() + 1)) / 4)
    return Grid(heights, 1.0 if order.size <= 30 else 0.5, stretch)
