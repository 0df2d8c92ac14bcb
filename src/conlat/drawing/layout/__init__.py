"""Where the nodes go. Layouts are deterministic, and every edge is straight and goes upward."""

import numpy as np

from conlat.drawing.layout import additive
from conlat.drawing.layout.anneal import anneal, joined, single_nodes
from conlat.drawing.layout.grid import CLEARANCE, Grid, grid_for
from conlat.drawing.layout.layered import layered
from conlat.drawing.layout.measure import Measure, clearance
from conlat.drawing.layout.slide import settle
from conlat.drawing.order import Order
from conlat.errors import TooLargeError

LAYOUTS = ("auto", "additive", "layered")
MOST_ADDITIVE_NODES, MOST_ADDITIVE_COVERS = 100, 255


def is_kept_clear(order: Order) -> bool:
    """Tell whether an order is small enough that its nodes are all moved off foreign edges."""
    return order.size <= MOST_ADDITIVE_NODES and len(order.covers) <= 1_000


def _is_clear(order: Order, grid: Grid, points: np.ndarray) -> bool:
    is_apart = len(np.unique(points, axis=0)) == order.size
    return is_apart and clearance(points * (1, grid.stretch), order.covers) >= CLEARANCE / 2


def _cleared(order: Order, grid: Grid, points: np.ndarray) -> np.ndarray:
    """Get the last nodes off edges, making more room if that is not enough."""
    for widening in (1, 1, 1.5, 1.5, 2):
        if _is_clear(order, grid, points):
            break
        points = settle(order, grid._replace(step=0.25), points * (widening, 1), 3)
    return points


def _refined(measure: Measure, points: np.ndarray, rounds: int) -> np.ndarray:
    order = measure.order
    sides = (additive.generators(side) for side in (order, order.dual))
    return anneal(measure, joined(single_nodes(order.size), *sides), points, rounds, heat=0.35)


def _cheapest(measure: Measure, drawings: list[np.ndarray]) -> np.ndarray:
    return drawings[int(measure(*np.transpose(drawings, (2, 0, 1))).round(3).argmin())]


def _additive(measure: Measure, sketch: np.ndarray, rounds: int) -> list[np.ndarray]:
    """Search the vectors of the generators above the nodes, and then of those below them."""
    sides = (additive.generators(side) for side in (measure.order, measure.order.dual))
    return [
        anneal(measure, moves, additive.fit(moves, measure.grid, sketch), rounds, 3, seed)
        for seed, moves in enumerate(sides)
    ]


def _small(order: Order, grid: Grid, layout: str) -> np.ndarray:
    measure, rounds = Measure(order, grid), min(10 * order.size, 150, 14_000 // len(order.covers))
    sketch = _cheapest(measure, layered(order, grid, most=140 // order.size))
    drawings = []
    if layout != "layered":
        is_distributive = additive.is_distributive(order)
        drawings = _additive(measure, sketch, rounds * (1 + is_distributive))
        best = _cheapest(measure, drawings)
        if is_distributive and _is_clear(order, grid, best):
            return best
        promising = drawings if order.size <= 30 else [best]
        drawings = [_refined(measure, points, rounds) for points in promising]
    if layout != "additive":
        drawings.append(_refined(measure, sketch, rounds))
    return _cheapest(measure, drawings)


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
    points = _small(order, grid, layout) if is_small else layered(order, grid)[0]
    if is_kept_clear(order):
        points = _cleared(order, grid, points)
    points = (points - points.min(axis=0)) * (1, grid.stretch)
    width, height = points.max(axis=0)
    return points * (np.clip(round(4 * 0.8 * height / max(width, 8)) / 4, 1, 1.75), 1)
