"""The bare order of a lattice, which is all that a layout sees."""

from collections import defaultdict
from functools import cached_property

import numpy as np


class Order:
    """Nodes ``0 .. size - 1`` in any order, and their covers. It need have no top or bottom."""

    def __init__(self, size: int, covers: np.ndarray) -> None:
        self.size, self.covers = size, np.asarray(covers, np.intp).reshape(-1, 2)
        self.lower, self.upper = self.covers.T.copy()

    @cached_property
    def dual(self) -> "Order":
        """The same order upside down."""
        return Order(self.size, self.covers[:, ::-1])

    @cached_property
    def above(self) -> list[list[int]]:
        """Each node's upper covers."""
        above: list[list[int]] = [[] for _ in range(self.size)]
        for lower, upper in self.covers.tolist():
            above[lower].append(upper)
        return above

    @property
    def below(self) -> list[list[int]]:
        """Each node's lower covers."""
        return self.dual.above

    @cached_property
    def downward(self) -> list[int]:
        """The nodes, each after all those above it."""
        waiting = [len(uppers) for uppers in self.above]
        listed = [node for node, count in enumerate(waiting) if not count]
        for node in listed:
            for lower in self.below[node]:
                waiting[lower] -= 1
                if not waiting[lower]:
                    listed.append(lower)
        return listed

    @cached_property
    def depths(self) -> np.ndarray:
        """The length of the longest chain up from each node."""
        depths = [0] * self.size
        for node in self.downward:
            depths[node] = max((depths[upper] + 1 for upper in self.above[node]), default=0)
        return np.array(depths, np.intp)

    @cached_property
    def ideals(self) -> np.ndarray:
        """A matrix whose row i marks node i and all below it."""
        ideals = np.eye(self.size, dtype=bool)
        for node in self.dual.downward:
            ideals[node] |= ideals[self.below[node]].any(axis=0)
        return ideals

    @cached_property
    def irreducibles(self) -> np.ndarray:
        """The nodes that are not the meet of those above them."""
        ideals = self.ideals
        return np.array(
            [
                node
                for node, uppers in enumerate(self.above)
                if (ideals[uppers].all(axis=0) != ideals[node]).any()
            ],
            np.intp,
        )

    @cached_property
    def diamonds(self) -> np.ndarray:
        """A (bottom, side, side, top) row wherever just two paths of two covers join two nodes."""
        found = []
        for bottom, sides in enumerate(self.above):
            between = defaultdict(list)
            for side in sides:
                for top in self.above[side]:
                    between[top].append(side)
            found += [(bottom, *pair, top) for top, pair in between.items() if len(pair) == 2]
        return np.array(found, np.intp).reshape(-1, 4)
