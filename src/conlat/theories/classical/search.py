"""The enumeration of formal concepts, as a job for the runner."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.sets import Bits, Lists, Sets, words_for
from conlat.kernels.search import state
from conlat.kernels.search.sparse import suits_dense
from conlat.runtime.job import Chunk, Step, Task
from conlat.theories.classical import sampling
from conlat.theories.classical.concepts import Coding, FormalConcepts
from conlat.theories.classical.cubes import Branch, Cubes
from conlat.theories.classical.prepare import prepare
from conlat.theories.classical.problem import Problem
from conlat.theories.classical.query import Bounds, Query
from conlat.theories.classical.walker import Root, Walker, root_task

_FULL_INTENT: Task = (-1,)
"""The task for the one concept that no row leads to: every attribute, and no object."""
_SPLIT = -2
"""Begins the task that splits a branch of the formula. There may be too many to list at once."""


class _Roots:
    """The root of each cube, made when a worker asks for it."""

    def __init__(
        self, rows: Lists, codes: np.ndarray, cubes: Cubes | None, outside: np.ndarray
    ) -> None:
        self._rows, self._codes, self._cubes, self._outside = rows, codes, cubes, codes[outside]

    @cached_property
    def _columns(self) -> Lists:
        return self._rows.transpose()

    def __getitem__(self, cube: int) -> Root:
        rows, forbidden = np.arange(len(self._rows)), self._outside
        if self._cubes and cube:
            required, forbidden = (self._codes[side] for side in self._cubes.attributes(cube))
            forbidden = np.append(forbidden, self._outside)
            if len(required):
                rows = self._columns.intersections(Lists.single(required, self._rows.width)).items
        if len(self._outside):
            closure = self._rows.intersections(Lists.single(rows, len(self._rows))).items
            rows = rows[:0] if np.isin(closure, self._outside).any() else rows
        return Root(rows, forbidden[forbidden >= 0])


class Search(Enumeration):
    """Finds the concepts of a context that a query, or just a minimum support, asks for.

    The kernel sees the context as `coding` orients it, so for a wide one its rows are attributes
    and the sets that it writes are extents.
    """

    def __init__(
        self, context: Context, query: Query | int = 0, *, within: np.ndarray | None = None
    ) -> None:
        """Prepare; `within` may name the only attributes that an intent is allowed."""
        outside = np.delete(
            np.arange(len(context.attributes)), slice(None) if within is None else within
        )
        self.context = context
        self.query = query = query if isinstance(query, Query) else Query(query)
        problem = Problem(context, query.where, query.bounds(context))
        dual = None if within is not None else problem.dual()
        searched = dual or problem
        self._cubes, self._first, bounds = searched.cubes, searched.first, searched.bounds
        rows = searched.needed.rows
        # Sizes count codes; and columns that are equal in some rows may differ in the others.
        may_merge = bounds.min_intent <= 1 and bounds.max_intent >= rows.width
        self.rows, self.weights, codes = prepare(
            rows,
            bounds.min_support,
            merge_columns=may_merge and searched.objects is None,
            last=[*searched.always_forbidden, *outside.tolist()],
        )
        self.roots: Any = _Roots(self.rows, codes, self._cubes, outside)
        if dual and problem.objects is not None:
            codes, of_needed = np.full(len(context.objects), -1, np.int32), codes
            codes[problem.objects] = of_needed
        self.coding = Coding("extent" if dual else "intent", codes, self.rows.width)
        self._ask_for(bounds, len(rows))
        self._adds_full_intent = (
            searched.admits_full_intent
            and not len(outside)
            and not (self.rows.sizes == self.rows.width).any()
        )

    def _ask_for(self, bounds: Bounds, rows: int) -> None:
        width, crosses = self.rows.width, len(self.rows.items)
        is_dense = suits_dense.py_func(width, crosses, len(self.rows))  # type: ignore[attr-defined]
        counts_items = bounds.min_intent > 0 or bounds.max_intent < width
        self.request = state.Request(
            attributes=width,
            min_support=min(max(bounds.min_support, 1), rows + 1),
            max_support=bounds.max_support,
            min_size=min(bounds.min_intent, width + 1),
            max_size=min(bounds.max_intent, width),
            output=state.AS_BITS if is_dense else state.AS_LISTS,
            root_words=words_for(width) if is_dense else 0,
            tracks_intent=int(counts_items or not is_dense),
        )
        self._counting = self.request._replace(
            output=state.COUNT_ONLY, tracks_intent=int(counts_items)
        )

    def start(self) -> Sequence[Task]:
        return [*_tasks([self._first]), *[_FULL_INTENT] * self._adds_full_intent]

    def workspace(self) -> Walker:
        return Walker(self.rows, self.weights, self.roots)

    def run(self, task: Task, workspace: Walker, keep: bool) -> Step:
        if task == _FULL_INTENT:
            return Step(1, self._chunk_of(Lists.from_bool(np.ones((1, self.rows.width), bool))))
        if task[0] == _SPLIT and self._cubes:
            return Step(0, (), _tasks(self._cubes.split(self._cubes.branch(task[1]))))
        return workspace.run(self.request if keep else self._counting, task)

    def estimate(self) -> float:
        return float(np.mean([sampling.total(one) for one in sampling.sample(self, seconds=0.2)]))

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
            supports = self.coding.sizes(coded)
        return FormalConcepts(self.context, self.coding, coded, supports, self.query)


def _tasks(branches: list[Branch]) -> list[Task]:
    return [
        root_task(cube) if formula is True else (_SPLIT, cube)
        for cube, _, formula in branches
        if formula is not False
    ]
