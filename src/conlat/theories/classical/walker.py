"""Drives the search kernel through tasks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conlat.core.sets import Lists
from conlat.kernels.search import state
from conlat.kernels.search.walk import walk
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.walker import TreeWalker

BUDGET = 8_000_000
"""Work for one step. A unit is about one row or item read."""
BATCH = 1 << 18
"""The most concepts from one step."""


class Root(NamedTuple):
    """Where a search starts: the closure of some rows. It never adds a forbidden attribute."""

    rows: np.ndarray
    forbidden: np.ndarray


def root_task(root: int) -> Task:
    """Return the task for a whole search. A task is (root, *branch); see `TreeWalker`."""
    return (root, 0, 1)


class Walker(TreeWalker):
    """Searches some rows from any of their roots."""

    _space: state.Workspace

    def __init__(self, rows: Lists, weights: np.ndarray, roots: Sequence[Root]) -> None:
        self._rows, self._weights, self._roots = rows, weights, roots
        self._root = -1
        self._allocate(3 * (len(rows.items) + 2 * len(rows)) + (1 << 15))

    def _allocate(self, room: int) -> None:
        """Make a workspace whose node at depth 0 holds all rows, and has the root as its child."""
        rows = self._rows
        batch = min(BATCH, 1 << min(len(rows), rows.width))
        self._space = space = state.allocate(rows.width, len(rows), room, batch)
        space.items[0] = 0  # read as the last item of an empty first row
        space.items[1 : len(rows.items) + 1] = rows.items
        space.row_starts[: len(rows) + 1] = rows.starts + 1
        space.row_weights[: len(rows)] = self._weights
        space.children[1] = rows.width
        source = space.nodes[0]
        source["end_row"], source["first_child"], source["end_child"] = len(rows), 1, 2

    def _enter(self, root: int) -> None:
        space, (rows, forbidden) = self._space, self._roots[root]
        space.occurrences[: len(rows)] = rows
        space.occurrence_ends[:2] = 0, len(rows)
        space.nodes["end_occurrence"][0] = len(rows)
        space.forbidden[:] = 0
        space.forbidden[forbidden] = 1
        self._root, self._path = root, ()

    def _grow(self) -> None:
        self._allocate(2 * len(self._space.items))
        self._enter(self._root)

    def _kernel(self, request: state.Request, base: int, stop: int, budget: int) -> tuple[int, ...]:
        return walk(self._space, request, base, stop, budget, budget // 8)

    def run(self, request: state.Request, task: Task, budget: int | None = None) -> Step:
        """Take one step. With a budget of 0 it opens one child and no more."""
        root, budget = task[0], BUDGET if budget is None else budget
        if root != self._root:
            self._enter(root)
        found, written, rest = self._advance(request, task[1:], budget)
        chunk = self._chunk(request, found, written)
        return Step(found, chunk, [(root, *branch) for branch in rest])

    def support_at(self, depth: int) -> int:
        """Return the support of an open node; the root is at depth 1."""
        return int(self._space.nodes["support"][depth])

    def _chunk(self, request: state.Request, found: int, written: int) -> Chunk:
        space = self._space
        if request.output == state.COUNT_ONLY:
            return ()
        supports = space.supports[:found].copy()
        if request.output == state.AS_LISTS:
            return supports, space.sizes[:found].copy(), space.found_items[:written].copy()
        words = request.root_words
        return supports, space.found_bits[: found * words].reshape(found, words).copy()
