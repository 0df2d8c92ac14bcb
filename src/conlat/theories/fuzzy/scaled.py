"""Fuzzy concepts as ordinary ones (Pollandt 1997), which is the faster search on a short chain.

In the *scaled* context, object (x, a) has attribute (y, b) when a ⊗ b ≤ I(x, y), for grades a and
b above 0. Its concepts are the fuzzy ones, with each member listed once for each grade it reaches.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.sets import Lists, Selection
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.search import Search
from conlat.theories.fuzzy.concepts import FuzzyConcepts
from conlat.theories.fuzzy.context import FuzzyContext
from conlat.theories.fuzzy.operators import Operators

MAX_LEVELS = 11
"""The scaled context grows with the square of the chain. Here the two searches are about even."""
MAX_CROSSES = 1 << 25
_BLOCK = 1 << 22
"""Cells of the scaled context that are spelled out at once."""


def _crosses_by_grade(context: FuzzyContext) -> np.ndarray:
    """Tell, for each grade of a cell, which pairs (a, b) it makes crosses."""
    chain = np.arange(context.levels, dtype=np.uint8)
    residua = Operators(chain[:, None], context.levels, context.logic, "none").down(chain[1:, None])
    stride = context.operators.table.stride
    return residua.T[:, :, None] >= chain[stride::stride]


def suits_scaling(context: FuzzyContext) -> bool:
    """Tell whether to search the scaled context. With hedged objects it would lose the supports."""
    if context.levels > MAX_LEVELS or context.operators.hedges_objects or not context.grades.size:
        return False
    cells = np.bincount(context.grades.ravel(), minlength=context.levels)
    return bool(cells @ _crosses_by_grade(context).sum(axis=(1, 2)) <= MAX_CROSSES)


def _scaled(context: FuzzyContext) -> Context:
    crosses, grades = _crosses_by_grade(context), context.grades
    width = grades.shape[1] * crosses.shape[2]
    blocks = np.array_split(grades, grades.size * crosses[0].size // _BLOCK + 1)
    tables = (crosses[block].transpose(0, 2, 1, 3).reshape(-1, width) for block in blocks)
    return Context(Lists.concatenate([Lists.from_bool(table) for table in tables]))


class ScaledConcepts(FuzzyConcepts):
    """Fuzzy concepts held as those of the scaled context. Their keys are made when needed."""

    def __init__(self, context: FuzzyContext, ordinary: FormalConcepts) -> None:
        self.context, self._ordinary, self.depths, self.field = context, ordinary, None, "intent"
        self.supports = ordinary.supports / (context.levels - 1)

    @property
    def nbytes(self) -> int:
        return self._ordinary.nbytes + self.supports.nbytes

    def unpacked(self, selection: Selection) -> np.ndarray:
        table, intents = self.context.operators.table, self._ordinary.side("intent", selection)
        attributes = intents.items // (table.top // table.stride)
        cells = intents.owners.astype(np.int64) * table.attributes + attributes
        steps = np.bincount(cells, minlength=len(intents) * table.attributes)
        return (steps * table.stride).astype(np.uint8).reshape(-1, table.attributes)

    @cached_property
    def keys(self) -> np.ndarray:  # type: ignore[override]
        pack = self.context.operators.pack
        batches = [slice(0), *self.batches()]
        return np.concatenate([pack(self.unpacked(batch)) for batch in batches])

    def take(self, selection: Selection) -> "ScaledConcepts":
        return ScaledConcepts(self.context, self._ordinary.take(selection))


class ScaledSearch(Enumeration):
    """Finds the concepts whose support is at least `min_support`, by the ordinary search."""

    def __init__(self, context: FuzzyContext, min_support: int = 0) -> None:
        self.context = context
        self._search = Search(_scaled(context), min_support * (context.levels - 1))

    def start(self) -> Sequence[Task]:
        return self._search.start()

    def estimate(self) -> float | None:
        return self._search.estimate()

    def workspace(self) -> Any:
        return self._search.workspace()

    def run(self, task: Task, workspace: Any, keep: bool) -> Step:
        return self._search.run(task, workspace, keep)

    def wrap(self, chunk: Chunk) -> ScaledConcepts:
        return ScaledConcepts(self.context, self._search.wrap(chunk))
