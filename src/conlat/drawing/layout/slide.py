"""Moves one node at a time to the best place in its row.

Seen from a neighbour of the moving node, every other edge casts a shadow on the row: the interval
in which the edge to that neighbour would cross it. Adding up the shadows prices the whole row at
once, exactly, and for straight edges of any length.
"""

from random import Random

import numpy as np

from conlat.core.sets import as_buffer
from conlat.drawing.layout.grid import CLEARANCE, GAP, Grid
from conlat.drawing.layout.measure import CROWD, LENGTH, RISE, TOUCH
from conlat.drawing.order import Order
from conlat.kernels import layout as kernels
from conlat.runtime.progress import Progress


class Row:
    """The places in a row, `step` apart."""

    def __init__(self, low: float, high: float, step: float) -> None:
        self.places = np.arange(low, high + step, step)
        self.low, self.step = float(low), float(step)


class Slider:
    """Prices the places in a node's row. It keeps the heights; the caller keeps `x`."""

    def __init__(self, order: Order, grid: Grid, y: np.ndarray) -> None:
        self._covers, self._y = as_buffer(order.covers, np.int64), y * float(grid.stretch)
        self._stretch = grid.stretch
        self._neighbours = [
            np.array(up + down, np.int64) for up, down in zip(order.above, order.below, strict=True)
        ]
        self._tariff = kernels.Tariff(
            LENGTH, RISE, TOUCH, 1e3 * CROWD, CLEARANCE, 0.999 * GAP, float(GAP * grid.stretch)
        )

    def lift(self, node: int, y: float) -> None:
        self._y[node] = y * self._stretch

    def costs(self, node: int, x: np.ndarray, row: Row, *, keep_clear: bool) -> np.ndarray:
        """Price each place by crossings and length; if `keep_clear`, also by what it touches."""
        costs = np.empty(len(row.places))
        kernels.price_row(
            kernels.Row(row.low, row.step, np.zeros(len(costs) + 1)),
            self._tariff if keep_clear else self._tariff._replace(touch=0.0),
            self._covers, as_buffer(x, np.float64), self._y, node, self._neighbours[node], costs,
        )  # fmt: skip
        return costs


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
