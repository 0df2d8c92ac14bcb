"""Moves one node at a time to the best place in its row.

Seen from a neighbour of the moving node, every other edge casts a shadow on the row: the interval
in which the edge to that neighbour would cross it. Adding up the shadows prices the whole row at
once, exactly, and for straight edges of any length.
"""

from random import Random

import numpy as np

from conlat.drawing.layout.grid import CLEARANCE, GAP, Grid
from conlat.drawing.layout.measure import CROWD, LENGTH, RISE, TOUCH
from conlat.drawing.order import Order
from conlat.runtime.progress import Progress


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
    """Prices the places in a node's row. It keeps the heights; the caller keeps `x`."""

    def __init__(self, order: Order, grid: Grid, y: np.ndarray) -> None:
        self.order, self.y = order, y * grid.stretch
        self._stretch = grid.stretch
        self._neighbours = [
            np.array(up + down, np.intp) for up, down in zip(order.above, order.below, strict=True)
        ]
        self._bottoms, self._tops = self.y[order.lower], self.y[order.upper]

    def lift(self, node: int, y: float) -> None:
        self.y[node] = y * self._stretch
        self._bottoms, self._tops = self.y[self.order.lower], self.y[self.order.upper]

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
        fixed = (weights * anchor_x**2 + RISE * np.abs(rise)).sum()
        costs = row.cover(*shadows) + pull * row.places + fixed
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
        is_beside = np.abs(self.y - self.y[node]) < GAP * self._stretch
        is_beside[node] = False
        crowding = row.cover(x[is_beside] - 0.999 * GAP, x[is_beside] + 0.999 * GAP)
        return TOUCH * row.cover(centres - margins, centres + margins) + 1e3 * CROWD * crowding


def _other_height(order: Order, y: np.ndarray, node: int, random: Random) -> list[float]:
    """Pick another height between a node's covers, if there is one."""
    low = max((y[lower] + GAP for lower in order.below[node]), default=y[node])
    high = min((y[upper] - GAP for upper in order.above[node]), default=y[node])
    others = [height for height in range(int(low), int(high) + 1) if height != y[node]]
    return [others[int(random.random() * len(others))]] if others else []


def settle(
    order: Order,
    grid: Grid,
    points: np.ndarray,
    sweeps: int,
    heat: float = 0,
    progress: Progress | None = None,
) -> np.ndarray:
    """Slide nodes off edges and off each other, to wherever they cross least.

    With some `heat`, the early sweeps also take worse places, to get out of a tangle.
    """
    x, y = points.T.copy()
    slider, random, noise = Slider(order, grid, y), Random(0), np.random.RandomState(0)
    row = Row(x.min() - 2 * GAP, x.max() + 2 * GAP, grid.step)
    for temperature in np.linspace(heat, -heat / 4, sweeps).clip(0):
        for node in order.downward:
            heights, costs = [y[node], *_other_height(order, y, node, random)], []
            for height in heights:
                slider.lift(node, height)
                costs.append(slider.costs(node, x, row, keep_clear=True))
            prices = np.round(costs, 6) + 1e-5 * np.abs(row.places - x[node])
            if temperature:
                prices -= temperature * noise.gumbel(size=prices.shape)
            level, place = divmod(int(prices.argmin()), len(row.places))
            x[node], y[node] = row.places[place], heights[level]
            slider.lift(node, y[node])
            if progress:
                progress.advance()
    return np.column_stack([x, y])
