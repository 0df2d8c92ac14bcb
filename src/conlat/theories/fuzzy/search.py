"""The enumeration of fuzzy concepts on grades, as a job for the runner."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.kernels.fuzzy import search as kernel
from conlat.kernels.fuzzy.search import GRADES
from conlat.runtime import memory
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.fuzzy.concepts import FuzzyConcepts
from conlat.theories.fuzzy.context import FuzzyContext

BUDGET = 8_000_000
"""Work for one step. A unit is about one vector of one attribute."""
BATCH = 1 << 19
"""The most words of keys from one step."""
_PIECES = 3
"""How many tasks share what is left of a node."""
_TOP: Task = ()


class GradeSearch(Enumeration):
    """Finds the concepts whose support is at least `min_support`, each after all those above it.

    A task is (first, stop, *key): a range of the children of the concept with that key.
    """

    def __init__(
        self, context: FuzzyContext, min_support: int = 0, *, by_key: bool = False
    ) -> None:
        """Prepare. The concepts come sorted `by_key`, or else in an order that is found faster."""
        self.context, operators = context, context.operators
        self.table = operators.table if by_key else operators.sorted_table()
        self._top_key, most = operators.top_concept()
        self.least = min(min_support * self.table.top, most + 1)
        self._is_empty = self.least > most

    def start(self) -> Sequence[Task]:
        below_top = (0, self.table.attributes * GRADES, *self._top_key[0].tolist())
        return [] if self._is_empty else [_TOP, below_top]

    def workspace(self) -> kernel.Workspace:
        table = self.table
        depths = min(table.attributes, len(self.context.objects) * table.top) + 2
        size = depths * (table.height + 5 * table.attributes)
        memory.require(size, "A search of this table", "Take fewer objects or attributes first.")
        return kernel.allocate(table, depths, max(BATCH // table.words, 1))

    def run(self, task: Task, workspace: kernel.Workspace, keep: bool) -> Step:
        if task == _TOP:
            return Step(1, (self._top_key.copy(), np.full(1, float(len(self.context.objects)))))
        words = self.table.words
        workspace.nodes[0], workspace.intents[:words] = (*task[:2], 0), task[2:]
        depths, found = kernel.search(self.table, workspace, self.least, BUDGET)
        rest = [piece for depth in range(depths)[::-1] for piece in self._rest(workspace, depth)]
        if not keep:
            return Step(found, (), rest)
        keys = workspace.keys[: found * words].reshape(found, words).copy()
        return Step(found, (keys, workspace.totals[:found] / self.table.top), rest)

    def _rest(self, workspace: kernel.Workspace, depth: int) -> Iterator[Task]:
        """Split the children that an open node has left, evenly among the grades that exist."""
        first, stop, _ = workspace.nodes[depth].tolist()
        words, span = self.table.words, self.table.top + 2
        key = workspace.intents[depth * words : (depth + 1) * words].tolist()
        low, high = (child // GRADES * span + child % GRADES for child in (first, stop))
        cuts = sorted({low + (high - low) * piece // _PIECES for piece in range(_PIECES + 1)})
        children = [cut // span * GRADES + cut % span for cut in cuts]
        return ((*bounds, *key) for bounds in pairwise(children) if first < stop)

    def wrap(self, chunk: Chunk) -> FuzzyConcepts:
        keys, supports = chunk or (self._top_key[:0], np.empty(0))
        return FuzzyConcepts(self.context, keys, supports)
