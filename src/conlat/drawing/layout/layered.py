"""Rows of nodes, ordered so that few edges cross.

Barycentres give a first order (Sugiyama, Tagawa and Toda 1981), and sifting improves it. Edges stay
straight, so there are no dummy nodes: a long edge is priced as it will be drawn.
"""

from random import Random

import numpy as np

from conlat.drawing.layout.grid import GAP, Grid
from conlat.drawing.layout.measure import crossings
from conlat.drawing.layout.slide import Row, Slider, settle
from conlat.drawing.order import Order
from conlat.runtime.progress import Progress

_AVERAGINGS, _MOST_STARTS, _MOST_SIFTINGS = 40, 12, 4


class _Rows:
    def __init__(self, order: Order, grid: Grid) -> None:
        self.order, self.y = order, grid.rows
        self.slider = Slider(order, grid, self.y)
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
        totals = np.bincount(ends, weights, order.size) + 0.1
        x = self.spread(np.array([random.random() for _ in range(order.size)]))
        for _ in range(_AVERAGINGS):
            x = self.spread((np.bincount(ends, weights * x[others], order.size) + 0.1 * x) / totals)
        return x

    def sift(self, x: np.ndarray, progress: Progress) -> bool:
        """Put each node where it crosses least among those of its row. Tell if any moved."""
        before, row = x.copy(), Row(x.min() - GAP - 0.2, x.max() + GAP, 0.5)
        for members, places in zip(self.members, self.places, strict=True):
            for node in members.tolist() if len(members) > 1 else ():
                x[node] = row.places[self.slider.costs(node, x, row, keep_clear=False).argmin()]
                x[members[np.argsort(x[members], kind="stable")]] = places
            progress.advance(len(members))
        return bool((x != before).any())


def _sweeps_allowed(order: Order) -> int:
    """Share out a fixed amount of work, so that the result does not depend on the machine."""
    work = 5_000 * order.size + len(order.covers) ** 2
    return int(max(9e6, 1.2e5 * (order.size - 1_000)) / work + 1.5) if work < 3e8 else 0


def layered(order: Order, grid: Grid) -> np.ndarray:
    """Return an (x, y) row for each node."""
    rows, random, sweeps = _Rows(order, grid), Random(0), _sweeps_allowed(order)
    siftings, settlings = min(sweeps - sweeps // 3, _MOST_SIFTINGS), min(sweeps // 3, 4)
    is_small = len(order.covers) <= 1_000
    starts = int(np.clip(sweeps // _MOST_SIFTINGS, 1, _MOST_STARTS)) if is_small else 1
    tried = []
    with Progress("nodes placed", starts * siftings * order.size) as progress:
        for _ in range(starts):
            x = rows.by_barycentres(random)
            for _ in range(siftings):
                if not rows.sift(x, progress):
                    break
            tried.append(np.column_stack([x, rows.y]))
    best = min(tried, key=lambda points: crossings(points, order.covers)) if is_small else tried[0]
    return np.column_stack([settle(order, grid, best[:, 0], rows.y, settlings), rows.y])
