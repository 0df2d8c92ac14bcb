"""Drives the search kernel through tasks."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from conlat.core.sets import Lists
from conlat.kernels.search import state
from conlat.kernels.search.walk import walk
from conlat.runtime.job import Chunk, Step, Task

BUDGET = 8_000_000
"""Work for one step. A unit is about one row or item read."""
BATCH = 1 << 18
"""The most concepts from one step."""


class Root(NamedTuple):
    """Where a search starts: the closure of some rows. It never adds a forbidden attribute."""

    rows: np.ndarray
    forbidden: np.ndarray


def root_task(root: int) -> Task:
    """Return the task for a whole search.

    A task is (root, first, stop, *path). Children are numbered from 0; it covers those from `first`
    up to `stop`, of the node that `path` leads to.
    """
    return (root, 0, 1)


class Walker:
    """One worker's stack of open nodes. A task reuses as much of it as lies on its path."""

    def __init__(self, rows: Lists, weights: np.ndarray, roots: Sequence[Root]) -> None:
        self._rows, self._weights, self._roots = rows, weights, roots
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
        self._root = -1
        self._path: Task = ()

    def _enter(self, root: int) -> None:
        space, (rows, forbidden) = self._space, self._roots[root]
        space.occurrences[: len(rows)] = rows
        space.occurrence_ends[:2] = 0, len(rows)
        space.nodes["end_occurrence"][0] = len(rows)
        space.forbidden[:] = 0
        space.forbidden[forbidden] = 1
        self._root, self._path = root, ()

    def _walk(
        self, request: state.Request, path: Task, first: int, stop: int, budget: int
    ) -> tuple[int, ...]:
        nodes, base = self._space.nodes, len(path)
        offset = int(nodes["first_child"][base])
        nodes["next_child"][base] = offset + first
        return walk(self._space, request, base, offset + stop, budget, budget // 8)

    def _attempt(self, request: state.Request, task: Task, budget: int) -> tuple[int, ...] | None:
        """Reopen a task's path and search on; return None if the stacks are too small."""
        root, first, stop, path = task[0], task[1], task[2], task[3:]
        if root != self._root:
            self._enter(root)
        shared = 0
        while shared < min(len(path), len(self._path)) and path[shared] == self._path[shared]:
            shared += 1
        self._path = ()
        for depth in range(shared, len(path)):
            if (
                self._walk(request, path[:depth], path[depth], path[depth] + 1, 0)[0]
                == state.NEEDS_ROOM
            ):
                return None
        outcome = self._walk(request, path, first, stop, budget)
        return None if outcome[0] == state.NEEDS_ROOM else outcome

    def run(self, request: state.Request, task: Task, budget: int | None = None) -> Step:
        """Take one step. With a budget of 0 it opens one child and no more."""
        budget = BUDGET if budget is None else budget
        while (outcome := self._attempt(request, task, budget)) is None:
            self._allocate(2 * len(self._space.items))
        _, depth, found, written, _ = outcome
        nodes, base = self._space.nodes[: depth + 1], len(task) - 3
        following = (nodes["next_child"] - nodes["first_child"]).tolist()
        ends = (nodes["end_child"] - nodes["first_child"]).tolist()
        self._path = path = tuple(child - 1 for child in following[:-1])
        spans = [(following[level], ends[level], level) for level in range(depth, base, -1)]
        middle = (following[base] + task[2] + 1) // 2
        spans += [(following[base], middle, base), (middle, task[2], base)]
        rest = [
            (task[0], first, stop, *path[:level]) for first, stop, level in spans if first < stop
        ]
        return Step(found, self._chunk(request, found, written), rest)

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
