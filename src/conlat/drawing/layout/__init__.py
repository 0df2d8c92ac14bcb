"""Where the nodes go. Layouts are deterministic, and every edge is straight and goes upward."""

import numpy as np

from conlat.drawing.layout import additive
from conlat.drawing.layout.anneal import Moves, anneal, joined, single_nodes
from conlat.drawing.layout.grid import CLEARANCE, Grid, grid_for
from conlat.drawing.layout.layered import layered
from conlat.drawing.layout.measure import Measure, clearance
from conlat.drawing.layout.slide import settle
from conlat.drawing.order import Order
from conlat.errors import TooLargeError

LAYOUTS = ("auto", "additive", "layered")
MOST_ADDITIVE_NODES, MOST_ADDITIVE_COVERS = 100, 255


def _is_clear(order: Order, grid: Grid, points: np.ndarray) -> bool:
    is_apart = len(np.unique(points, axis=0)) == order.size
    return is_apart and clearance(points * (1, grid.stretch), order.covers) >= CLEARANCE / 2


def _cleared(order: Order, grid: Grid, points: np.ndarray) -> np.ndarray:
    """Get the last nodes off edges, making more room for as long as that takes."""
    for widening in (1, 1, 1.5, 1.5, 2):
        if _is_clear(order, grid, points):
            break
        x, y = points.T
        points = np.column_stack([settle(order, grid._replace(step=0.25), x * widening, y, 3), y])
    return points


def _refined(measure: Measure, points: np.ndarray, rounds: int) -> np.ndarray:
    order = measure.order
    sides = (additive.generators(side) for side in (order, order.dual))
    return anneal(measure, joined(single_nodes(order.size), *sides), points, rounds, heat=0.5)


def _cheapest(measure: Measure, drawings: list[np.ndarray]) -> np.ndarray:
    return drawings[int(measure(*np.transpose(drawings, (2, 0, 1))).round(3).argmin())]


def _additive(measure: Measure, sketch: np.ndarray, rounds: int) -> np.ndarray:
    def searched(moves: Moves) -> np.ndarray:
        return anneal(measure, moves, additive.fit(moves, measure.grid, sketch), rounds, heat=2)

    sides = (measure.order, measure.order.dual)
    return _cheapest(measure, [searched(additive.generators(side)) for side in sides])


def _small(order: Order, grid: Grid, sketch: np.ndarray, layout: str) -> np.ndarray:
    measure, rounds = Measure(order, grid), min(6 * order.size, 120)
    drawings = []
    if layout != "layered":
        pure = _additive(measure, sketch, rounds // 2)
        if additive.is_distributive(order) and _is_clear(order, grid, pure):
            return pure
        drawings.append(_refined(measure, pure, 2 * rounds))
    if layout != "additive":
        drawings.append(_refined(measure, sketch, 2 * rounds))
    return _cheapest(measure, [_cleared(order, grid, points) for points in drawings])


def lay_out(order: Order, layout: str = "auto") -> np.ndarray:
    """Return an (x, y) row for each node, with y upward, in the units of the grid."""
    if not len(order.covers):
        return np.column_stack([2.0 * np.arange(order.size), np.zeros(order.size)])
    is_small = order.size <= MOST_ADDITIVE_NODES and len(order.covers) <= MOST_ADDITIVE_COVERS
    if layout == "additive" and not is_small:
        raise TooLargeError(
            f"the additive layout takes up to {MOST_ADDITIVE_NODES} concepts and "
            f"{MOST_ADDITIVE_COVERS} covers, not {order.size:,} and {len(order.covers):,}; "
            "use the layered one"
        )
    grid = grid_for(order)
    points = layered(order, grid)
    if is_small:
        points = _small(order, grid, points, layout)
    return (points - points.min(axis=0)) * (1, grid.stretch)
