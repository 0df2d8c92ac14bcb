"""Drives the triadic kernel through tasks."""

import numpy as np

from conlat.core.sets import Lists
from conlat.kernels.triadic import state
from conlat.kernels.triadic.walk import walk
from conlat.runtime import memory
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.triadic.prepare import Prepared
from conlat.theories.walker import TreeWalker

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


class Walker(TreeWalker):
    """Searches a relation. A task is a branch, and the children at depth 0 are the anchors."""

    _space: state.Workspace

    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        # An anchor has at most a cell for each partner of each vertex.
        self._allocate(len(prepared.graph.partners) + 2 + SPARE_ROOM)

    def _allocate(self, room: int) -> None:
        graph, shape = self._prepared.graph, self._prepared.shape
        batch = min(BATCH, 16 * len(graph.partners) + 1)
        self._space = state.allocate(graph, shape, room, batch)

    def _grow(self) -> None:
        room = 2 * len(self._space.cells)
        memory.require(room * _BYTES_PER_ENTRY, "The search", "Raise min_sizes (--min-sizes).")
        self._allocate(room)

    def _kernel(self, request: state.Request, base: int, stop: int, budget: int) -> tuple[int, ...]:
        return walk(self._space, request, base, stop, budget, budget // 8)

    def run(self, request: state.Request, task: Task) -> Step:
        """Take one step."""
        found, written, rest = self._advance(request, task, BUDGET)
        return Step(found, self._chunk(request, found, written) if request.keep else (), rest)

    def _chunk(self, request: state.Request, found: int, written: int) -> Chunk:
        space = self._space
        if words := request.row_words:
            rows = space.found_bits[: found * words].reshape(found, words)
            cuts = request.inner_bit // 64, request.column_bit // 64
            return tuple(side.copy() for side in np.split(rows, cuts, axis=1))
        lists = Lists.from_sizes(space.found_sizes[: 3 * found], space.found_items[:written], 0)
        return chunk_of([lists.take(slice(role, None, 3)) for role in range(3)], as_bits=False)
