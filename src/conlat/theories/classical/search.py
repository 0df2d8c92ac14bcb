"""The enumeration of formal concepts, as a job for the runner."""

from collections.abc import Sequence

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.sets import Bits, Lists, Sets, words_for
from conlat.kernels.search import state
from conlat.kernels.search.sparse import suits_dense
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.classical.concepts import Coding, FormalConcepts
from conlat.theories.classical.prepare import is_better_transposed, prepare
from conlat.theories.classical.walker import Root, Walker, root_task

_FULL_INTENT: Task = (-1,)
"""The task for the one concept that no row leads to: every attribute, and no object."""


class Search(Enumeration):
    """Finds the concepts of a context that have at least `min_support` objects.

    The kernel sees the context as `coding` orients it, so for a wide one its rows are attributes
    and the sets that it writes are extents.
    """

    def __init__(self, context: Context, min_support: int = 0) -> None:
        self.context, self.min_support = context, min_support
        transposed = is_better_transposed(context, min_support)
        rows = context.columns if transposed else context.rows
        least_rows, least_size = (0, min_support) if transposed else (min_support, 0)
        self.rows, self.weights, codes = prepare(rows, least_rows, merge_columns=least_size <= 1)
        width, crosses = self.rows.width, len(self.rows.items)
        self.coding = Coding("extent" if transposed else "intent", codes, width)
        self.roots = [Root(np.arange(len(self.rows)), np.zeros(0, np.int64))]
        is_dense = suits_dense.py_func(width, crosses, len(self.rows))  # type: ignore[attr-defined]
        self.request = state.Request(
            attributes=width,
            min_support=min(max(least_rows, 1), len(rows) + 1),
            max_support=len(rows),
            min_size=min(least_size, width + 1),
            max_size=width,
            output=state.AS_BITS if is_dense else state.AS_LISTS,
            root_words=words_for(width) if is_dense else 0,
            tracks_intent=int(least_size > 0 or not is_dense),
        )
        self._counting = self.request._replace(
            output=state.COUNT_ONLY, tracks_intent=int(least_size > 0)
        )
        has_full_row = bool((self.rows.sizes == width).any())
        self._adds_full_intent = least_rows == 0 and least_size <= width and not has_full_row

    def start(self) -> Sequence[Task]:
        return [*map(root_task, range(len(self.roots))), *[_FULL_INTENT] * self._adds_full_intent]

    def workspace(self) -> Walker:
        return Walker(self.rows, self.weights, self.roots)

    def run(self, task: Task, workspace: Walker, keep: bool) -> Step:
        if task == _FULL_INTENT:
            return Step(1, self._chunk_of(Lists.from_bool(np.ones((1, self.rows.width), bool))))
        return workspace.run(self.request if keep else self._counting, task)

    def _chunk_of(self, unsupported: Lists) -> Chunk:
        supports = np.zeros(len(unsupported), np.int32)
        if self.request.root_words:
            return supports, unsupported.bits().words
        return supports, unsupported.sizes.astype(np.int32), unsupported.items

    def wrap(self, chunk: Chunk) -> FormalConcepts:
        width = self.coding.width
        supports, *arrays = chunk or self._chunk_of(Lists.of([], width))
        coded: Sets = (
            Bits(arrays[0], width)
            if self.request.root_words
            else Lists.from_sizes(arrays[0], arrays[1], width)
        )
        if self.coding.field == "extent":
            supports = self._extent_sizes(coded)
        return FormalConcepts(self.context, self.coding, coded, supports, self.min_support)

    def _extent_sizes(self, coded: Sets) -> np.ndarray:
        objects_per_code = np.bincount(self.coding.codes, minlength=self.coding.width)
        if (objects_per_code == 1).all():
            return coded.sizes.astype(np.int32)
        return coded.sums(objects_per_code).astype(np.int32)
