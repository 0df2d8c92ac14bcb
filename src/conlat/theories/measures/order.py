"""Chains, antichains and irreducible elements of any order of concepts, from its covers."""

from functools import cached_property
from typing import Any

import numpy as np

from conlat.core.context import Context
from conlat.core.index import SetIndex
from conlat.core.lattice import Lattice
from conlat.core.sets import Bits, Lists, words_for
from conlat.kernels.measures import order as kernels
from conlat.runtime import memory
from conlat.runtime.job import Controls
from conlat.runtime.progress import Progress
from conlat.theories.classical.covers import link
from conlat.theories.classical.query import EVERYTHING
from conlat.theories.classical.search import Search

BLOCK = 512
"""How many nodes' comparabilities are passed along the covers at once."""


def is_whole(lattice: Lattice) -> bool:
    """Tell whether the way that a lattice was made shows that it lacks no concept."""
    return _is_convex(lattice) and getattr(lattice.concepts, "query", None) == EVERYTHING


def _is_convex(lattice: Lattice) -> bool:
    """Tell likewise whether it holds every concept that lies between two of its own."""
    found: Any = lattice.concepts
    if not lattice.complete or getattr(found, "is_selection", True) or not hasattr(found, "query"):
        return False
    return found.query.where is None or bool(found.query.where.is_convex)


class Poset:
    """The order of a `Lattice`, which may lack meets and joins. Nodes are indices of concepts."""

    def __init__(self, lattice: Lattice, *, progress: bool = True) -> None:
        self.lattice, self.progress = lattice, progress
        self.above, self.below = lattice.above, lattice.below

    @cached_property
    def _sorted(self) -> tuple[np.ndarray, np.ndarray]:
        """The nodes, each after those below it; and the longest chain down from each."""
        order, ranks = np.empty(len(self.above), np.int32), np.zeros(len(self.above), np.int32)
        kernels.sort_upward(self.above.starts, self.above.items, self.below.sizes, order, ranks)
        return order, ranks

    def longest_chain(self) -> list[int]:
        """List a chain of the greatest length, from the top down."""
        _, ranks = self._sorted
        chain = [int(ranks.argmax())] if len(ranks) else []
        while chain and len(lower := self.below[chain[-1]]):
            chain.append(int(lower[ranks[lower].argmax()]))
        return chain

    def largest_antichain(self) -> list[int]:
        """Join chains until none can be; by Dilworth's and König's theorems that leaves one."""
        size = len(self.above)
        chains = kernels.Chains(*(np.full(size * times, -1, np.int32) for times in (1, 1, 1, 1, 4)))
        with Progress("chains joined", enabled=self.progress) as progress:
            while joined := kernels.join_chains(self.above.starts, self.above.items, chains):
                progress.advance(joined)
        return np.flatnonzero((chains.origin >= 0) & (chains.found_by < 0)).tolist()

    def _reached(self, targets: np.ndarray, *, upward: bool) -> np.ndarray:
        """Give each node a row of bits: the targets at or above it, or at or below it."""
        size, words = len(self.above), words_for(len(targets))
        memory.require(8 * size * words, f"The order of {size:,} concepts", "Ask for fewer.")
        bits, places = np.zeros((size, words), np.int64), np.arange(len(targets))
        bits[targets, places >> 6] = 1 << (places & 63)
        onward, order = self.above if upward else self.below, self._sorted[0]
        order, span = order[::-1].copy() if upward else order, (1 << 22) // words + 1
        for first in range(0, size, span):
            kernels.inherit(onward.starts, onward.items, order[first : first + span], bits)
        return bits

    def irreducibles(self, *, join: bool) -> list[int]:
        """List the nodes that are not the join of those below, or the meet of those above."""
        inner = self.below if join else self.above
        covers = inner.sizes
        # The empty join is the least element, if there is one.
        is_irreducible = (covers == 1) | ((covers == 0) & (np.count_nonzero(covers == 0) > 1))
        if not _is_convex(self.lattice) and not self.is_lattice:
            with Progress("concepts compared", len(inner), enabled=self.progress) as progress:
                for first in range(0, len(inner), BLOCK):
                    targets = np.arange(first, min(first + BLOCK, len(inner)))
                    bits = self._reached(targets, upward=join)
                    kernels.mark_exceeded(inner.starts, inner.items, bits, is_irreducible)
                    progress.advance(len(targets))
        return np.flatnonzero(is_irreducible).tolist()

    @cached_property
    def is_lattice(self) -> bool:
        """Whether there is a node, and every two have a meet and a join."""
        if self.lattice.top is None or self.lattice.bottom is None:
            return False
        return _is_convex(self.lattice) or self._matches_its_standard_context()

    def _matches_its_standard_context(self) -> bool:
        """Use the basic theorem: a lattice is the concept lattice of its irreducible elements."""
        joins, meets = (np.flatnonzero(side.sizes == 1) for side in (self.below, self.above))
        below = Bits(self._reached(joins, upward=False), len(joins))
        search, size = Search(Context(below.lists(meets))), len(below)
        controls = Controls(limit=size, progress=self.progress)
        found = search.collect(controls)
        if not found.complete or len(found) != size:
            return False
        index = SetIndex(below)
        nodes = np.concatenate([index.find(found.side("intent", some)) for some in found.batches()])
        if (nodes < 0).any():
            return False
        upper, lower = nodes[link(found, controls).covers].T
        return Lists.from_pairs(upper, lower, size, size) == self.below
