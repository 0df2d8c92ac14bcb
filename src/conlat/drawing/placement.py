"""Finds each label a spot by its node, and the scale at which none overlaps another or a node.

A box is (left, top, right, bottom), in pixels, with y downward.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np


class Spot(NamedTuple):
    """Where a label may be. Its distances from the node are (radii, pixels)."""

    anchor: str
    aside: tuple[float, float]
    away: tuple[float, float]
    """Upward for an intent, and downward for an extent."""
    dislike: float
    has_leader: bool = False


def _both_sides(*spot: Any) -> list[Spot]:
    return [Spot("start", *spot), Spot("end", *spot)]


SPOTS = (
    Spot("middle", (0, 0), (1, 2), 0),
    *_both_sides((0.7, 3), (0.7, 1), 0.12),
    *_both_sides((1, 4), (0, -4), 0.2),
    *(
        spot
        for away, dislike in ((20, 3.0), (42, 4.5))
        for spot in (
            Spot("middle", (0, 0), (1, away), dislike, True),
            *_both_sides((1, away / 2), (1, away - 6), dislike, True),
        )
    ),
)
_DISLIKES = np.array([spot.dislike for spot in SPOTS])
_OVERLAP, _AMBIGUITY, _GROWTH = 1e6, 1.5, 1.12
_AREA = 0.6
"""What it costs to make the picture e times as large, per label, in edges through a label."""
_PAGE_WIDTH = 560
"""Past this, a picture is shrunk for print and its text with it, so width costs more."""
_MOST_EDGE_TESTS, _MANY_LABELS, _NEAR_SPOTS = 15_000, 200, 5


class Placement(NamedTuple):
    centres: np.ndarray
    spots: np.ndarray
    """For each label, an index into `SPOTS`."""
    boxes: np.ndarray
    cost: float


def spots_around(sizes: np.ndarray, radii: np.ndarray, is_above: np.ndarray) -> np.ndarray:
    """Return for each label the box of each spot, relative to its node."""
    width, height = sizes.T
    boxes = []
    for spot in SPOTS:
        aside, away = (share * radii + pixels for share, pixels in (spot.aside, spot.away))
        left = {"start": aside, "middle": -width / 2, "end": -aside - width}[spot.anchor]
        top = np.where(is_above, -away - height, away)
        boxes.append(np.column_stack([left, top, left + width, top + height]))
    return np.stack(boxes, axis=1)


def _padded(boxes: np.ndarray, across: float, down: float) -> np.ndarray:
    return boxes + np.array([-across, -down, across, down])


def _meet(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    overlaps = (one[..., :2] < other[..., 2:]) & (other[..., :2] < one[..., 2:])
    return overlaps[..., 0] & overlaps[..., 1]


def meeting_pairs(ones: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Find the boxes that meet, by a sweep along the axis that separates them better."""
    sweeps = []
    for axis in (0, 1):
        by_start = np.argsort(others[:, axis], kind="stable")
        starts, longest = others[by_start, axis], (others[:, axis + 2] - others[:, axis]).max()
        first = np.searchsorted(starts, ones[:, axis] - longest)
        sweeps.append((np.searchsorted(starts, ones[:, axis + 2]) - first, first, by_start))
    counts, first, by_start = min(sweeps, key=lambda sweep: sweep[0].sum())
    mine = np.repeat(np.arange(len(ones)), counts)
    theirs = by_start[np.arange(len(mine)) + (first + counts - counts.cumsum())[mine]]
    is_met = _meet(ones[mine], others[theirs])
    return mine[is_met], theirs[is_met]


def _edges_through(boxes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Count the edges that run through each box; one that only clips a corner counts for less."""
    steps = np.where(ends == starts, 1e-9, ends - starts)
    near, far = ((boxes[..., None, side] - starts) / steps for side in (slice(2), slice(2, 4)))
    entry, leaving = np.minimum(near, far), np.maximum(near, far)
    inside = np.minimum(leaving[..., 0], leaving[..., 1]).clip(0, 1)
    inside -= np.maximum(entry[..., 0], entry[..., 1]).clip(0, 1)
    return (inside * np.hypot(*steps.T) / 12).clip(0, 1.5).sum(axis=-1)


class Labeller:
    """Places the labels of one drawing, at any scale."""

    def __init__(
        self, covers: np.ndarray, radii: np.ndarray, nodes: np.ndarray, spots: np.ndarray
    ) -> None:
        self.covers, self.radii, self.nodes = covers, radii, nodes
        self.spots = spots if len(nodes) <= _MANY_LABELS else spots[:, :_NEAR_SPOTS]
        self.minds_edges = len(nodes) * len(covers) <= _MOST_EDGE_TESTS

    def _own_costs(self, centres: np.ndarray, boxes: np.ndarray, reach: np.ndarray) -> np.ndarray:
        costs = np.tile(_DISLIKES[: boxes.shape[1]], (len(boxes), 1))
        discs = np.hstack([centres - self.radii[:, None], centres + self.radii[:, None]])
        labels, nodes = meeting_pairs(_padded(reach, 14, 12), discs)
        is_foreign = self.nodes[labels] != nodes
        labels, discs = labels[is_foreign], discs[nodes[is_foreign], None]
        np.add.at(costs, labels, _OVERLAP * _meet(boxes[labels], _padded(discs, 6, 4)))
        np.add.at(costs, labels, _AMBIGUITY * _meet(boxes[labels], _padded(discs, 14, 12)))
        return costs

    def place(self, centres: np.ndarray) -> Placement | None:
        """Let each label take its best spot, given the others, a few times over, if all fit."""
        boxes = self.spots + np.tile(centres[self.nodes], 2)[:, None]
        reach = np.hstack([boxes[..., :2].min(axis=1), boxes[..., 2:].max(axis=1)])
        costs = self._own_costs(centres, boxes, reach)
        if (costs.min(axis=1) >= _OVERLAP).any():
            return None
        if self.minds_edges:
            costs += _edges_through(boxes, *centres[self.covers.T])
        mine, theirs = meeting_pairs(_padded(reach, 10, 5), reach)
        mine, theirs = mine[mine != theirs], theirs[mine != theirs]
        ones, others = boxes[mine, None], boxes[theirs, :, None]
        clashes = _OVERLAP * _meet(_padded(ones, 4, 1), others)
        is_foreign = (self.nodes[mine] != self.nodes[theirs])[:, None, None]
        clashes += _AMBIGUITY / 3 * (_meet(_padded(ones, 10, 5), others) & is_foreign)
        chosen, bounds = costs.argmin(axis=1), np.searchsorted(mine, np.arange(len(boxes) + 1))
        pairs, labels = np.arange(len(mine)), np.arange(len(boxes))
        for _ in range(3):
            for label in np.unique(mine[clashes[pairs, chosen[theirs], chosen[mine]] > 0]).tolist():
                near = pairs[bounds[label] : bounds[label + 1]]
                chosen[label] = (costs[label] + clashes[near, chosen[theirs[near]]].sum(0)).argmin()
        cost = costs[labels, chosen].sum() + clashes[pairs, chosen[theirs], chosen[mine]].sum()
        return Placement(centres, chosen, boxes[labels, chosen], cost) if cost < _OVERLAP else None

    def fit(self, centres: np.ndarray, widenings: Sequence[float], patience: int) -> Placement:
        """Enlarge a drawing until its labels fit, then `patience` more steps if that helps them.

        It ends, since distinct nodes draw apart while their labels stay the same size.
        """
        if not len(self.nodes):
            return Placement(centres, np.empty(0, np.intp), np.empty((0, 4)), 0)
        fitting: list[tuple[float, Placement]] = []
        growth = _GROWTH if len(self.nodes) <= _MANY_LABELS else _GROWTH**3
        for step in count():
            for widening in widenings:
                scale = growth**step * np.array([widening, 1])
                if tried := self.place((centres * scale).round(2)):
                    excess = np.log(max(np.ptp(tried.centres[:, 0]) / _PAGE_WIDTH, 1))
                    area = np.log(scale.prod()) + np.log(widening) ** 2 + 3 * excess
                    fitting.append((tried.cost + _AREA * len(self.nodes) * area, tried))
            patience -= bool(fitting)
            if patience < 0 or (fitting and not self.minds_edges):
                break
        return min(fitting, key=lambda entry: entry[0])[1]
