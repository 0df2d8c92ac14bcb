"""Drives the triadic kernel through tasks."""

import numpy as np

from conlat.core.sets import Lists
from conlat.kernels.search.state import NEEDS_ROOM
from conlat.kernels.triadic import state
from conlat.kernels.triadic.walk import walk
from conlat.runtime import memory
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.triadic.prepare import Prepared

BUDGET = 6_000_000
"""Work for one step. A unit is about one word or cell read."""
BATCH = 1 << 17
"""The most concepts from one step."""
SPARE_ROOM = 1 << 12
_BYTES_PER_ENTRY = 48


def chunk_of(sides: list[Lists], *, as_bits: bool) -> Chunk:
    """Give each side, in the order of their roles, its words or else its sizes and its items."""
    if as_bits:
        return tuple(side.bits().words for side in sides)
    return tuple(array for side in sides for array in (side.sizes.astype(np.int32), side.items))


class Walker:
    """One worker's stack of open nodes. A task reuses as much of it as lies on its path.

    A task is (first, stop, *path): the children from `first` up to `stop`, of the node that the
    child numbers of `path` lead to.
    """

    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        # An anchor has at most a cell for each partner of each vertex.
        self._allocate(len(prepared.graph.partners) + 2 + SPARE_ROOM)

    def _allocate(self, room: int) -> None:
        graph, shape = self._prepared.graph, self._prepared.shape
        batch = min(BATCH, 16 * len(graph.partners) + 1)
        self._space = state.allocate(graph, shape, room, batch)
        self._path: Task = ()

    def _walk(
        self, request: state.Request, path: Task, span: Task, budget: int
    ) -> tuple[int, int, int, int]:
        node = self._space.nodes[len(path)]
        offset = int(node["first_child"])
        node["next_child"] = offset + span[0]
        return walk(self._space, request, len(path), offset + span[1], budget, budget // 8)

    def _attempt(self, request: state.Request, task: Task) -> tuple[int, int, int, int]:
        path, is_open = task[2:], True
        for depth, child in enumerate(path):
            is_open &= self._path[depth : depth + 1] == (child,)
            if not is_open:
                outcome = self._walk(request, path[:depth], (child, child + 1), 0)
                if outcome[0] == NEEDS_ROOM:
                    return outcome
        return self._walk(request, path, task[:2], BUDGET)

    def run(self, request: state.Request, task: Task) -> Step:
        """Take one step."""
        while (outcome := self._attempt(request, task))[0] == NEEDS_ROOM:
            room = 2 * len(self._space.cells)
            memory.require(room * _BYTES_PER_ENTRY, "The search", "Raise min_sizes (--min-sizes).")
            self._allocate(room)
        _, depth, found, written = outcome
        nodes, base = self._space.nodes[: depth + 1], len(task) - 2
        nexts, ends = (
            (nodes[at] - nodes["first_child"]).tolist() for at in ("next_child", "end_child")
        )
        self._path = path = tuple(child - 1 for child in nexts[:-1])
        middle = (nexts[base] + task[1] + 1) // 2
        rest = [(nexts[level], ends[level], *path[:level]) for level in range(depth, base, -1)]
        rest += [(nexts[base], middle, *task[2:]), (middle, task[1], *task[2:])]
        chunk = self._chunk(request, found, written) if request.keep else ()
        return Step(found, chunk, [left for left in rest if left[0] < left[1]])

    def _chunk(self, request: state.Request, found: int, written: int) -> Chunk:
        space = self._space
        if words := request.row_words:
            rows = space.found_bits[: found * words].reshape(found, words)
            cuts = request.inner_bit // 64, request.column_bit // 64
            return tuple(side.copy() for side in np.split(rows, cuts, axis=1))
        lists = Lists.from_sizes(space.found_sizes[: 3 * found], space.found_items[:written], 0)
        return chunk_of([lists.take(slice(role, None, 3)) for role in range(3)], as_bits=False)
