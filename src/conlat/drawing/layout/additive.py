"""Additive drawings (Ganter and Wille 1999): a node is the sum of a vector for each generator.

The generators are the irreducible nodes above it, or those below it. Edges that add the same
generators are parallel, so a Boolean lattice is drawn as a cube.
"""

import numpy as np

from conlat.drawing.layout.anneal import Moves
from conlat.drawing.layout.grid import Grid
from conlat.drawing.order import Order


def generators(order: Order) -> Moves:
    """Let each irreducible node move with all below it, which changes its vector alone."""
    heads = order.irreducibles
    vectors = np.eye(order.size)[heads]
    for vector, head in zip(vectors, heads.tolist(), strict=True):
        vector[order.above[head][:1]] = -1
    return Moves(order.ideals[heads].astype(float), vectors)


def is_distributive(order: Order) -> bool:
    """Tell whether every cover adds just one generator, from above and from below."""
    counts = (side.ideals[side.irreducibles].sum(axis=0) for side in (order, order.dual))
    return all((np.abs(np.diff(count[order.covers])) == 1).all() for count in counts)


def fit(moves: Moves, grid: Grid, sketch: np.ndarray) -> np.ndarray:
    """Return the drawing with additive x that is nearest to a sketch."""
    terms = np.vstack([moves.groups, np.ones(len(sketch))]).T
    vectors = np.linalg.lstsq(terms, sketch[:, 0])[0][:-1].round(6)
    x = np.round(vectors / grid.step) * grid.step @ moves.groups
    return np.column_stack([x, grid.heights])
