"""Improves a small drawing by shifting groups of nodes, trying many shifts at a time."""

from typing import NamedTuple

import numpy as np

from conlat.drawing.layout.grid import GAP
from conlat.drawing.layout.measure import Measure

_SHIFTS = np.array([-6, -4, -3, -2, -2, -1, -1, -1, 0, 0, 1, 1, 1, 2, 2, 3, 4, 6], np.float32)
_LIFTS = np.array([-2, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 2], np.float32)


class Moves(NamedTuple):
    """Groups of nodes that shift as one."""

    groups: np.ndarray
    """A row for each group that marks its nodes."""
    vectors: np.ndarray
    """A row for each group that, times x, gives the group's own x. Two groups can swap these."""


def _propose(
    moves: Moves, points: np.ndarray, step: float, dice: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Make a drawing for each column of random numbers: shift one group or two, or swap two."""
    first, second = dice[:2] % len(moves.groups)
    shifts = _SHIFTS[dice[2] % len(_SHIFTS)] * np.where(dice[3] % 3, 1, step)
    lifts, kinds = _LIFTS[dice[4] % len(_LIFTS)], dice[5] % 8
    own_x = moves.vectors @ points[:, 0]
    is_swap = kinds < 2
    shifts = np.where(is_swap, own_x[second] - own_x[first], shifts)
    partner = np.array([-1, -1, -1, 1, 0, 0, 0, 0])[kinds, None] * moves.groups[second]
    x = points[:, 0] + shifts[:, None] * (moves.groups[first] + partner)
    y = points[:, 1] + (lifts * ~is_swap)[:, None] * (moves.groups[first] + np.abs(partner))
    return x, y


def anneal(
    measure: Measure, moves: Moves, points: np.ndarray, rounds: int, heat: float, seed: int = 0
) -> np.ndarray:
    """Return the best drawing met. A worse one may be a step on the way, less so as `heat` ebbs."""
    order = measure.order
    batch = int(np.clip(250_000 // (len(order.covers) ** 2 + 1), 16, 48))
    # Unlike a Generator's, this stream is the same in every release of NumPy.
    random = np.random.RandomState(seed)
    best, lowest = points, measure(*points.T[:, None])[0]
    cost = lowest
    for temperature in np.linspace(heat, 0, rounds):
        x, y = _propose(moves, points, measure.grid.step, random.randint(1 << 20, size=(6, batch)))
        is_upward = (y[:, order.upper] - y[:, order.lower] >= GAP).all(axis=1)
        if not is_upward.any():
            continue
        x, y = x[is_upward], y[is_upward]
        costs = np.append(measure(x, y), cost).round(3)
        choice = np.argmin(costs - temperature * random.gumbel(size=len(costs)))
        if choice < len(x):
            points, cost = np.column_stack([x[choice], y[choice]]), costs[choice]
            if cost < lowest:
                best, lowest = points, cost
    return best


def single_nodes(size: int) -> Moves:
    """Let each node move alone."""
    return Moves(np.eye(size), np.eye(size))


def joined(*several: Moves) -> Moves:
    return Moves(*map(np.concatenate, zip(*several, strict=True)))
