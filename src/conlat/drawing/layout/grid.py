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
    rankings: list[np.ndarray]
    """Ways to put the nodes in whole rows: midway, as high as can be, and as low."""
    step: float
    """Every x is a multiple of this."""
    stretch: float
    """How much longer a unit of y is drawn than one of x, so that wide orders are not flat."""


def grid_for(order: Order) -> Grid:
    """Choose the grid for an order that is not empty."""
    lowest = order.dual.depths
    highest = lowest.max() - order.depths
    # A ragged end, such as the bottom of an iceberg, stays ragged.
    has_top, has_bottom = (np.count_nonzero(ends == 0) == 1 for ends in (order.depths, lowest))
    if has_top != has_bottom:
        lowest = highest = highest if has_top else lowest
    ranks = np.array([(lowest + highest) // 2, highest, lowest])
    # A finer grid, with room to leave a row, untangles a larger order but makes it less tidy.
    step, pitch = (1.0, GAP) if order.size <= 30 else (0.5, GAP + 1)
    rankings = list(pitch * ranks[: 1 if (lowest == highest).all() else 3].astype(float))
    flatness = GAP * np.bincount(ranks[0]).max() / (pitch * (lowest.max() + 1))
    stretch = max(1.0, round(4 * 0.8 * flatness) / 4)
    return Grid(np.floor(pitch * (lowest + highest) / 2), rankings, step, stretch)
