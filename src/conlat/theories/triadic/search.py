"""The enumeration of triadic concepts, as a job for the runner."""

from collections.abc import Sequence
from math import prod

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.sets import Lists
from conlat.kernels.triadic.state import Request
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.triadic.concepts import TriadicConcepts
from conlat.theories.triadic.context import TriadicContext
from conlat.theories.triadic.prepare import prepare
from conlat.theories.triadic.relation import Relation
from conlat.theories.triadic.walker import Walker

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
        self.request = Request._make([prepared.shape[0], *least, WORDS_PER_CELL, 1])
        self._flat = _flat_shapes(context.relation, min_sizes)

    def start(self) -> Sequence[Task]:
        anchors = len(self.prepared.graph.anchors) // 2
        return [(0, anchors)] * bool(anchors) + [_FLAT] * bool(self._flat)

    def workspace(self) -> Walker:
        return Walker(self.prepared)

    def run(self, task: Task, workspace: Walker, keep: bool) -> Step:
        if task != _FLAT:
            return workspace.run(self.request._replace(keep=int(keep)), task)
        roles = list(zip(self.prepared.roles, self.prepared.shape, strict=True))
        sizes = [width * bool(shape[axis]) for shape in self._flat for axis, width in roles]
        items = np.concatenate([np.arange(size, dtype=np.int32) for size in sizes])
        return Step(len(self._flat), (np.array(sizes, np.int32), items))

    def wrap(self, chunk: Chunk) -> TriadicConcepts:
        sizes, items = chunk or (np.zeros(0, np.int32),) * 2
        lists, coded = Lists.from_sizes(sizes, items, 0), []
        for axis, coding in enumerate(self.prepared.codings):
            side = lists.take(slice(self.prepared.roles.index(axis), None, 3))
            coded.append(Lists(side.starts, side.items, coding.width))
        return TriadicConcepts(self.context, self.prepared.codings, coded)
