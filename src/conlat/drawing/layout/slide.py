"""Moves one node at a time to the best place in its row.

Seen from a neighbour of the moving node, every other edge casts a shadow on the row: the interval
in which the edge to that neighbour would cross it. Adding up the shadows prices the whole row at
once, exactly, and for straight edges of any length.
"""

import numpy as np

from conlat.drawing.layout.grid import CLEARANCE, GAP, Grid
from conlat.drawing.layout.measure import CROWD, LENGTH, TOUCH
from conlat.drawing.order import Order


class Row:
    """The places in a row: `count` of them, `step` apart."""

    def __init__(self, low: float, high: float, step: float) -> None:
        self.places = np.arange(low, high + step, step)
        self._low, self._step = low, step

    def cover(self, ends: np.ndarray, other_ends: np.ndarray) -> np.ndarray:
        """Count the intervals that hold each place."""
        bounds = np.stack([np.minimum(ends, other_ends), np.maximum(ends, other_ends)])
        cells = (bounds.reshape(2, -1) - self._low) * (1 / self._step) + 1
        size = len(self.places)
        opening, closing = cells.clip(0, size).astype(np.intp)
        changes = np.bincount(opening, minlength=size + 1) - np.bincount(
            closing, minlength=size + 1
        )
        return changes[:size].cumsum()


class Slider:
    """Prices the places of a node, while `x` changes and `y` does not."""

    def __init__(self, order: Order, grid: Grid, y: np.ndarray) -> None:
        self.order, self.y = order, y * grid.stretch
        self._gap = GAP * grid.stretch
        self._neighbours = [
            np.array(up + down, np.intp) for up, down in zip(order.above, order.below, strict=True)
        ]
        self._bottoms, self._tops = self.y[order.lower], self.y[order.upper]

    def _edges_near(self, node: int, x: np.ndarray) -> tuple[np.ndarray, ...]:
        """Return the other edges at the heights of a node's own: ends, x at y = 0, and slope."""
        reach = self.y[np.append(self._neighbours[node], node)]
        lower, upper = self.order.lower, self.order.upper
        is_near = (self._bottoms < reach.max()) & (self._tops > reach.min())
        edges = np.flatnonzero(is_near & (lower != node) & (upper != node))
        bottoms, tops, starts = self._bottoms[edges], self._tops[edges], x[lower[edges]]
        slopes = (x[upper[edges]] - starts) / (tops - bottoms)
        return bottoms, tops, starts - slopes * bottoms, slopes

    def costs(self, node: int, x: np.ndarray, row: Row, *, keep_clear: bool) -> np.ndarray:
        """Price each place by crossings and length; if `keep_clear`, also by what it touches."""
        anchors = self._neighbours[node][:, None]
        anchor_x, anchor_y, height = x[anchors], self.y[anchors], self.y[node]
        rise = height - anchor_y
        bottoms, tops, origins, slopes = self._edges_near(node, x)
        offsets, through = origins + slopes * anchor_y - anchor_x, anchor_x + slopes * rise
        shadows = (
            through + offsets / ((ends - anchor_y) / rise).clip(1e-6, 1) for ends in (bottoms, tops)
        )
        weights = LENGTH / np.abs(rise)
        pull = weights.sum() * row.places - 2 * (weights * anchor_x).sum()
        costs = row.cover(*shadows) + pull * row.places
        if keep_clear:
            passing = (bottoms < height) & (height < tops)
            centres = (origins + slopes * height)[passing]
            margins = CLEARANCE * np.hypot(1, slopes[passing])
            costs += TOUCH * row.cover(centres - margins, centres + margins)
            costs += self._nodes_in_the_way(node, x, row)
        return costs

    def _nodes_in_the_way(self, node: int, x: np.ndarray, row: Row) -> np.ndarray:
        anchors = self._neighbours[node]
        shares = (self.y - self.y[anchors, None]) / (self.y[node] - self.y[anchors, None])
        which, between = np.nonzero((shares > 0) & (shares < 1))
        shares, anchors = shares[which, between], anchors[which]
        run = x[between] - x[anchors]
        centres = x[anchors] + run / shares
        margins = CLEARANCE * np.hypot(1, run / (self.y[between] - self.y[anchors])) / shares
        is_beside = np.abs(self.y - self.y[node]) < self._gap
        is_beside[node] = False
        crowding = row.cover(x[is_beside] - 0.999 * GAP, x[is_beside] + 0.999 * GAP)
        return TOUCH * row.cover(centres - margins, centres + margins) + 1e3 * CROWD * crowding


def settle(order: Order, grid: Grid, x: np.ndarray, y: np.ndarray, sweeps: int) -> np.ndarray:
    """Slide nodes off edges and off each other, to wherever they cross least."""
    slider, x = Slider(order, grid, y), x.copy()
    for _ in range(sweeps):
        before, row = x.copy(), Row(x.min() - 2 * GAP, x.max() + 2 * GAP, grid.step)
        for node in order.downward:
            costs = slider.costs(node, x, row, keep_clear=True)
            x[node] = row.places[np.argmin(costs + 1e-6 * np.abs(row.places - x[node]))]
        if (x == before).all():
            break
    return x
