"""The enumeration of triadic concepts, as a job for the runner."""

from collections.abc import Sequence
from itertools import accumulate
from math import prod

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.sets import Bits, Lists, Sets, words_for
from conlat.kernels.triadic.state import MAX_ROW_WORDS, Request
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.triadic.concepts import TriadicConcepts
from conlat.theories.triadic.context import TriadicContext
from conlat.theories.triadic.prepare import prepare
from conlat.theories.triadic.relation import Relation
from conlat.theories.triadic.walker import Walker, chunk_of

WORDS_PER_CELL = 32
"""A node turns dense unless that costs this many words for each cell that it spares."""
_FLAT: Task = (-1,)
"""The task for the concepts with an empty side, which no triple leads to."""


def _flat_shapes(relation: Relation, min_sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Return the sizes of the sides of the concepts with an empty side.

    Their other sides are whole axes, so an axis has one unless an element holds all those pairs.
    """
    shapes = []
    for axis, size in enumerate(relation.shape):
        sizes = [*relation.shape[:axis], *relation.shape[axis + 1 :]]
        if not (np.bincount(relation.columns[axis], minlength=size) == prod(sizes)).any():
            shapes.append((*sizes[:axis], 0, *sizes[axis:]))
    return [shape for shape in dict.fromkeys(shapes) if all(map(int.__ge__, shape, min_sizes))]


class TriadicSearch(Enumeration):
    """Finds the triadic concepts with sides of at least `min_sizes`, starting from axis `outer`."""

    def __init__(
        self,
        context: TriadicContext,
        min_sizes: Sequence[int] = (0, 0, 0),
        outer: int | None = None,
    ) -> None:
        self.context = context
        self.prepared = prepared = prepare(context.relation, min_sizes, outer)
        least = (min(max(min_sizes[axis], 1), context.shape[axis] + 1) for axis in prepared.roles)
        inner, columns, words = accumulate(map(words_for, prepared.shape))
        min_outer, min_inner, min_support = least
        self.request = Request(
            outer_items=prepared.shape[0],
            min_outer=min_outer,
            min_inner=min_inner,
            min_support=min_support,
            words_per_cell=WORDS_PER_CELL,
            row_words=words if words <= MAX_ROW_WORDS else 0,
            inner_bit=64 * inner,
            column_bit=64 * columns,
            keep=1,
        )
        self._flat = _flat_shapes(context.relation, min_sizes)

    def start(self) -> Sequence[Task]:
        anchors = len(self.prepared.graph.anchors) // 2
        return [(0, anchors)] * bool(anchors) + [_FLAT] * bool(self._flat)

    def workspace(self) -> Walker:
        return Walker(self.prepared)

    def run(self, task: Task, workspace: Walker, keep: bool) -> Step:
        if task != _FLAT:
            return workspace.run(self.request._replace(keep=int(keep)), task)
        return Step(len(self._flat), self._flat_chunk(self._flat))

    def _flat_chunk(self, shapes: list[tuple[int, ...]]) -> Chunk:
        sides = []
        for axis, width in zip(self.prepared.roles, self.prepared.shape, strict=True):
            is_whole = np.array([shape[axis] > 0 for shape in shapes], bool)
            items = np.tile(np.arange(width), is_whole.sum())
            sides.append(Lists.from_sizes(is_whole * width, items, width))
        return chunk_of(sides, as_bits=bool(self.request.row_words))

    def wrap(self, chunk: Chunk) -> TriadicConcepts:
        arrays = chunk or self._flat_chunk([])
        coded: list[Sets] = []
        for axis, (_, _, width) in enumerate(self.prepared.codings):
            role = self.prepared.roles.index(axis)
            if self.request.row_words:
                coded.append(Bits(arrays[role], width))
            else:
                coded.append(Lists.from_sizes(arrays[2 * role], arrays[2 * role + 1], width))
        return TriadicConcepts(self.context, self.prepared.codings, coded)
