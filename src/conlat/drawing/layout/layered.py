"""Rows of nodes, ordered so that few edges cross.

Barycentres give a first order (Sugiyama, Tagawa and Toda 1981), and sifting improves it. Edges stay
straight, so there are no dummy nodes: a long edge is priced as it will be drawn.
"""

from operator import attrgetter
from random import Random
from typing import NamedTuple

import numpy as np

from conlat.drawing.layout.grid import GAP, Grid
from conlat.drawing.layout.measure import crossings
from conlat.drawing.layout.slide import Row, Slider, settle
from conlat.drawing.order import Order
from conlat.runtime.progress import Progress

_AVERAGINGS, _STARTS, _SIFTINGS, _SETTLINGS, _SAMPLE = 50, 3, 3, 24, 700


class _Rows:
    def __init__(self, order: Order, grid: Grid, y: np.ndarray) -> None:
        self.order, self.grid, self.y = order, grid, y
        _, row_of, sizes = np.unique(self.y, return_inverse=True, return_counts=True)
        self.members = np.split(np.argsort(row_of, kind="stable"), sizes.cumsum()[:-1])
        # Short rows are spread wider, which rounds the outline and steepens their edges.
        gaps = GAP * (sizes.max() / sizes) ** 0.4
        spread = [(np.arange(n) - (n - 1) / 2) * gap for n, gap in zip(sizes, gaps, strict=True)]
        self.places = [np.floor(places / grid.step + 0.5) * grid.step for places in spread]
        self._all_places = np.concatenate(self.places)

    def spread(self, keys: np.ndarray) -> np.ndarray:
        """Place the nodes of each row in the order of their keys."""
        x = np.empty(self.order.size)
        x[np.lexsort((keys, self.y))] = self._all_places
        return x

    def by_barycentres(self, random: Random) -> np.ndarray:
        order = self.order
        ends, others = np.append(order.lower, order.upper), np.append(order.upper, order.lower)
        weights = 1 / np.abs(self.y[ends] - self.y[others])
        weights /= np.bincount(ends, weights)[ends]
        x = np.array([random.random() for _ in range(order.size)])
        for _ in range(_AVERAGINGS):
            # Without a share of its own x, odd and even rows could swap sides for ever.
            x = self.spread(np.bincount(ends, weights * x[others], order.size) + 0.3 * x)
        return x

    def sift(self, x: np.ndarray, progress: Progress) -> None:
        """Put each node where it crosses least among those of its row."""
        slider = Slider(self.order, self.grid, self.y)
        row = Row(x.min() - GAP - 0.2, x.max() + GAP, 0.5)
        for members, places in zip(self.members, self.places, strict=True):
            for node in members.tolist() if len(members) > 1 else ():
                x[node] = row.places[slider.costs(node, x, row, keep_clear=False).argmin()]
                x[members[np.argsort(x[members], kind="stable")]] = places
                progress.advance()


def _sweeps_allowed(order: Order) -> int:
    """Share out a fixed amount of work, so that the result does not depend on the machine."""
    work = 8_000 * order.size + len(order.covers) ** 2
    allowed = np.interp(order.size, [300, 500, 750, 2_500], [2e7, 2.8e7, 2.8e7, 1.6e8])
    return int(allowed / work)


class _Start(NamedTuple):
    crossings: float
    """Estimated from a sample of the edges."""
    rows: _Rows
    x: np.ndarray


def _starts(order: Order, grid: Grid) -> list[_Start]:
    """Try each way to form rows a few times. Return the best try of each, the best first."""
    random, stride = Random(0), len(order.covers) // _SAMPLE + 1
    nodes, sample = np.unique(order.covers[::stride], return_inverse=True)

    def start(rows: _Rows) -> _Start:
        x = rows.by_barycentres(random)
        return _Start(stride**2 * crossings(np.column_stack([x, rows.y])[nodes], sample), rows, x)

    ways, key = (_Rows(order, grid, y) for y in grid.rankings), attrgetter("crossings")
    return sorted((min(map(start, [rows] * _STARTS), key=key) for rows in ways), key=key)


def _improved(start: _Start) -> np.ndarray:
    rows, x, order = start.rows, start.x, start.rows.order
    sweeps = _sweeps_allowed(order) if start.crossings else min(_sweeps_allowed(order), 3)
    siftings = min((sweeps + 2) // 3, _SIFTINGS)
    settlings = min(sweeps - siftings, _SETTLINGS, order.size // 2)
    # Heat suits a tangle, and only if there are sweeps enough to cool down again.
    heat = min(len(order.covers) / 35, 3 * start.crossings / order.size, settlings / 5)
    with Progress("nodes moved", (siftings + settlings) * order.size) as progress:
        for _ in range(siftings):
            rows.sift(x, progress)
        points = np.column_stack([x, rows.y])
        return settle(order, rows.grid, points, settlings, heat * (settlings > 3), progress)


def layered(order: Order, grid: Grid, most: int = 1) -> list[np.ndarray]:
    """Return up to `most` drawings, each with an (x, y) row for each node."""
    return [_improved(start) for start in _starts(order, grid)[:most]]
