"""How good a drawing is. Small drawings are measured many at a time, for the search."""

import numpy as np

from conlat.drawing.layout.grid import CLEARANCE, GAP, Grid
from conlat.drawing.order import Order
from conlat.kernels import layout as kernels

# What each flaw costs, in edge crossings.
TOUCH = 12.0
"""A node on an edge that is not its own."""
CROWD = 30.0
"""Two nodes too close together."""
SKEW = 0.6
"""A diamond that is not a parallelogram."""
LENGTH = 0.045
"""An edge's squared width over its height: flat edges are hard to follow."""
RISE = 0.08
"""An edge's height."""
_NEAR, _SLOPE, _LEVEL, _LOPSIDED, _OFF_CENTRE = 0.3, 0.12, 0.3, 0.06, 0.35
_SQUARED_MARGINS = np.array([CLEARANCE**2, 2.5 * CLEARANCE**2], np.float32)
"""Of a touch, and of a near miss."""


def _count(marks: np.ndarray) -> np.ndarray:
    return marks.reshape(len(marks), -1).view(np.uint8).sum(axis=1, dtype=np.uint16)


def _distinct(values: np.ndarray) -> np.ndarray:
    ordered = np.sort(values, axis=1)
    return _count(ordered[:, 1:] != ordered[:, :-1])


class Measure:
    """The cost of drawings of one order, of at most 255 edges. `x` and `y` have a row for each."""

    def __init__(self, order: Order, grid: Grid) -> None:
        self.order, self.grid = order, grid
        nodes = np.arange(order.size)[:, None]
        is_foreign = (nodes != order.lower) & (nodes != order.upper)
        self._are_disjoint = (is_foreign[order.lower] & is_foreign[order.upper]).astype(np.int32)
        ends = (np.flatnonzero(side.depths == 0) for side in (order, order.dual))
        self._sole_ends = [end[0] for end in ends if len(end) == 1]

    def __call__(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        x, y = x.astype(np.float32, "C"), y.astype(np.float32, "C")
        return self._clutter(x, y * np.float32(self.grid.stretch)) + self._untidiness(x, y)

    def _clutter(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        lower, upper = self.order.lower, self.order.upper
        scratch = np.empty((kernels.EDGE_FIELDS, len(lower)), np.float32)
        counts = np.empty((3, len(x)), np.int64)
        kernels.count_clutter(
            x, y, lower, upper, self._are_disjoint, _SQUARED_MARGINS, scratch, counts
        )
        crossings, touches, near = counts
        return crossings + TOUCH * touches + _NEAR * near

    def _untidiness(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        order = self.order
        dx, dy = x[:, order.upper] - x[:, order.lower], y[:, order.upper] - y[:, order.lower]
        rises = dy * self.grid.stretch
        cost = (LENGTH * dx * dx / rises + RISE * rises).sum(axis=1, dtype=float)
        cost += _SLOPE * _distinct(dx / dy) + _LEVEL * _distinct(y) + SKEW * self.skewed(x, y)
        counts = np.empty((2, len(x)), np.int64)
        kernels.count_pairs(x, y, float(GAP), counts)
        crowded, mirrored = counts
        centred = x - (x.min(axis=1) + x.max(axis=1))[:, None] / 2
        cost += _OFF_CENTRE * np.abs(centred[:, self._sole_ends]).sum(axis=1)
        return cost + CROWD / 2 * crowded + _LOPSIDED * (float(order.size) - mirrored)

    def skewed(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Count the diamonds that are not parallelograms."""
        bottom, left, right, top = self.order.diamonds.T
        points = x + 1j * y
        return _count(points[:, bottom] + points[:, top] != points[:, left] + points[:, right])


def crossings(points: np.ndarray, covers: np.ndarray) -> int:
    """Count the pairs of edges that cross, in a drawing of up to some thousands of edges."""
    lower, upper = covers.T
    start, step = points[lower], points[upper] - points[lower]
    offset = points[:, None] - start
    across = step[:, 0] * offset[..., 1] - step[:, 1] * offset[..., 0]
    is_off = np.abs(across) > 1e-9 * (step**2).sum(axis=1)
    sides = np.sign(across).astype(np.int8) * is_off
    straddles = sides[lower] * sides[upper] < 0
    return int(np.count_nonzero(straddles & straddles.T)) // 2


def clearance(points: np.ndarray, covers: np.ndarray) -> float:
    """Return the least distance from a node to an edge that is not its own."""
    lower, upper = covers.T
    start, step = points[lower], points[upper] - points[lower]
    offset = points[:, None] - start
    share = np.clip((offset * step).sum(axis=2) / (step**2).sum(axis=1), 0, 1)
    distances = np.linalg.norm(offset - share[..., None] * step, axis=2)
    distances[covers, np.arange(len(covers))[:, None]] = np.inf
    return float(distances.min(initial=np.inf))
