"""The concepts with a large Δ, found without the others (Boley, Horváth and Wrobel, 2009).

The intents with Δ >= d are closed under intersection. Their closure adds, again and again, each
attribute that fewer than d objects of the extent lack, so Close-by-One enumerates them.
"""

from collections.abc import Sequence

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.sets import Lists
from conlat.kernels.measures.counting import Tally, allocate_tally, frequent_columns
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.query import Bounds
from conlat.theories.measures.concepts import selection_of
from conlat.theories.measures.counting import table_of

_CROSSES_PER_STEP = 1 << 24
_ROOT: Task = ()


class StrongSearch(Enumeration):
    """Finds the concepts within some bounds whose Δ is at least `delta`.

    A task is (first, *intent): the children of an intent by the attributes from `first` on.
    """

    noun = "candidates"

    def __init__(self, context: Context, bounds: Bounds, delta: int) -> None:
        self._context, self._bounds, self._delta = context, bounds, delta
        self._table, self._least = table_of(context), max(delta, bounds.min_support)

    def start(self) -> Sequence[Task]:
        return [_ROOT]

    def workspace(self) -> Tally:
        return allocate_tally(self._table)

    def _common(self, extents: Lists, least: np.ndarray, tally: Tally) -> Lists:
        """List, unsorted, the attributes that at least so many objects of each extent have."""
        sizes = np.empty(len(extents), np.int64)
        found = np.empty(min(len(extents) * self._table.width, self._room(extents)) + 1, np.int32)
        written = frequent_columns(
            self._table, tally, extents.starts, extents.items, least, sizes, found
        )
        return Lists.from_sizes(sizes, found[:written], self._table.width)

    def _room(self, extents: Lists) -> int:
        is_small = len(extents) * self._table.width <= 1 << 20
        return 1 << 20 if is_small else int(extents.sums(self._context.rows.sizes).sum())

    def _children(self, task: Task, tally: Tally) -> tuple[Lists, np.ndarray, list[Task]]:
        """Return sets to close, the attribute that each one adds, and what is left of the task."""
        width = self._table.width
        if task == _ROOT:
            return Lists.of([[]], width), np.array([-1]), []
        first, intent = task[0], np.array(task[1:], np.int32)
        extent = self._context.columns.intersections(Lists.single(intent, width))
        frequent = self._common(extent, np.array([self._least]), tally).items
        added = np.setdiff1d(frequent[frequent >= first], intent)
        costs = np.minimum(self._context.columns.sizes[added], len(extent.items))
        count = np.searchsorted(np.cumsum(costs), _CROSSES_PER_STEP // self._table.mean_length) + 1
        rest = [(int(added[count]), *task[1:])] if count < len(added) else []
        added = added[:count]
        items = np.column_stack([np.tile(intent, (len(added), 1)), added]).ravel()
        return Lists.from_sizes(np.full(len(added), len(intent) + 1), items, width), added, rest

    def run(self, task: Task, workspace: Tally, keep: bool) -> Step:
        sets, added, rest = self._children(task, workspace)
        closed: list[tuple[int, int, list[int]]] = []
        while len(sets):
            extents = self._context.columns.intersections(sets)
            supports = extents.sizes
            grown = self._common(extents, np.maximum(supports - self._delta + 1, 1), workspace)
            is_alive = (supports >= self._least) & (grown.sizes <= self._bounds.max_intent)
            is_alive &= _count_below(grown, added) == _count_below(sets, added)
            is_closed = grown.sizes == sets.sizes
            for index in np.flatnonzero(is_alive & is_closed).tolist():
                closed.append((int(added[index]), int(supports[index]), grown[index].tolist()))
            growing = np.flatnonzero(is_alive & ~is_closed)
            sets, added = grown.take(growing), added[growing]
        wanted = [each for each in closed if self._bounds.admits(each[1], len(each[2]))]
        intents = Lists.of((intent for *_, intent in wanted), self._table.width)
        chunk = np.array([support for _, support, _ in wanted], int), intents.sizes, intents.items
        children = [(attribute + 1, *intent) for attribute, _, intent in closed]
        return Step(len(wanted), chunk, children + rest)

    def wrap(self, chunk: Chunk) -> FormalConcepts:
        supports, sizes, items = chunk or (np.empty(0, int),) * 3
        intents = Lists.from_sizes(sizes, items, self._table.width)
        return selection_of(self._context, intents, supports)


def _count_below(sets: Lists, ends: np.ndarray) -> np.ndarray:
    return sets.select(sets.items < ends[sets.owners]).sizes
