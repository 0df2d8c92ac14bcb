"""The covers among fuzzy concepts: by layers (ParaFuLa; Sun and Chai 2016), or after the search.

Both routes run `Neighbours` on the workers. The caller's thread takes each step's results while
the workers go on with the next, so little of its share keeps them waiting.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from conlat.kernels.fuzzy import neighbours as kernel
from conlat.kernels.fuzzy.grades import Table
from conlat.kernels.simd import VECTOR_BYTES
from conlat.runtime import memory
from conlat.runtime.job import Chunk, Controls, Job, Step, Task
from conlat.runtime.progress import Progress
from conlat.runtime.runner import Run
from conlat.theories.fuzzy.concepts import FuzzyConcepts, FuzzyLattice
from conlat.theories.fuzzy.index import REMEDIES, KeyIndex
from conlat.theories.fuzzy.search import GradeSearch

BUDGET = 1_000_000
"""Work for one step. A unit is about one vector of one attribute."""
BATCH = 1 << 18
"""The most words of keys from one step."""


class Pile:
    """An array that grows in place, so that a large result is never held twice."""

    def __init__(self, dtype: type, *row: int) -> None:
        self._array: np.ndarray = np.empty((0, *row), dtype)
        self._length = 0

    def extend(self, rows: np.ndarray) -> None:
        end, array = self._length + len(rows), self._array
        if end > len(array):
            room = end + end // 8
            memory.require((room - len(array)) * rows[:1].nbytes, "The lattice", REMEDIES)
            array.resize((room, *array.shape[1:]), refcheck=False)
        array[self._length : end], self._length = rows, end

    def finish(self) -> np.ndarray:
        self._array.resize((self._length, *self._array.shape[1:]), refcheck=False)
        return self._array


class Neighbours(Job):
    """Finds the lower covers of some concepts. A task is a range of them.

    A chunk has a (lower, upper) row for each cover, the concepts' supports, and some keys. With an
    `index`, the lower ends are numbers in it. Without, they are places among the chunk's keys,
    which are distinct: most of the merging is thus done here, on the workers.
    """

    noun = "concepts linked"

    def __init__(
        self, table: Table, keys: np.ndarray, least: int, index: KeyIndex | None = None
    ) -> None:
        self.table, self.keys, self.least, self.index = table, keys, least, index
        self.total = len(keys)

    def start(self) -> Sequence[Task]:
        attributes, count = self.table.attributes, len(self.keys)
        cost = (attributes + 1) * (self.table.height // VECTOR_BYTES + 6 + attributes // 16)
        tasks = min(-(-count * cost // BUDGET), count)
        return list(pairwise(count * task // tasks for task in range(tasks + 1))) if count else []

    def workspace(self) -> kernel.Workspace:
        return kernel.allocate(self.table, max(BATCH // self.table.words, 1))

    def run(self, task: Task, workspace: kernel.Workspace, keep: bool) -> Step:
        (first, stop), words = task, self.table.words
        done, written = kernel.lower_covers(
            self.table, workspace, self.keys.ravel(), first, stop, self.least
        )
        keys = workspace.keys[: written * words].reshape(written, words)
        covers = np.empty((written, 2), np.int32)
        covers[:, 1] = workspace.uppers[:written]
        if self.index is None:
            distinct = KeyIndex(words, written)
            covers[:, 0], keys = distinct.add(keys), distinct.keys
        else:
            covers[:, 0], keys = self.index.find(keys), keys[:0].copy()
        chunk: Chunk = (covers, workspace.totals[:done] / self.table.top, keys)
        return Step(done, chunk, [(first + done, stop)] * (first + done < stop))


def after_search(search: GradeSearch, controls: Controls) -> FuzzyLattice:
    """Build a whole lattice: enumerate its concepts depth first, and then link them."""
    keys, supports = Pile(np.int64, search.table.words), Pile(np.float64)
    for step in Run(search, controls):
        keys.extend(step.chunk[0])
        supports.extend(step.chunk[1])
    found = FuzzyConcepts(search.context, keys.finish(), supports.finish())
    job = Neighbours(search.table, found.keys, search.least, KeyIndex.of(found.keys))
    found.depths = np.full(len(found), len(found), np.int32)
    found.depths[:1] = 1
    covers = Pile(np.int32, 2)
    for step in Run(job, controls):
        kernel.relax_depths(step.chunk[0], found.depths)
        covers.extend(step.chunk[0])
    return FuzzyLattice(found, covers.finish())


class _Layers:
    """The concepts met so far, layer after layer, and the covers below those that are linked."""

    def __init__(self, search: GradeSearch, controls: Controls) -> None:
        self.search, self.controls = search, replace(controls, limit=None, progress=False)
        self.index = KeyIndex(search.table.words)
        if search.start():
            self.index.add(search.context.operators.top_concept()[0])
        self.covers, self.supports = Pile(np.int32, 2), Pile(np.float64)
        self.linked, self.has_more = 0, False
        self.sizes: list[int] = []
        self._deadline = time.monotonic() + (controls.timeout or np.inf)

    @property
    def is_late(self) -> bool:
        return bool(self.linked) and time.monotonic() > self._deadline

    def link_next(self, stop: int, room: float, progress: Progress) -> None:
        """Link a layer, up to concept `stop`. Take in new concepts only until there are `room`."""
        first, index = self.linked, self.index
        job = Neighbours(self.search.table, index.keys[first:stop], self.search.least)
        for step in Run(job, self.controls):
            covers, supports, keys = step.chunk
            numbers = index.add(keys) if len(index) < room else index.find(keys)
            covers[:, 0] = numbers[covers[:, 0]]
            covers[:, 1] += first
            if numbers.min(initial=0) < 0:
                covers, self.has_more = covers[covers[:, 0] >= 0], True
            self.covers.extend(covers)
            self.supports.extend(supports)
            self.linked += step.found
            progress.advance(step.found)
            if self.is_late:
                break
        self.sizes.append(self.linked - first)

    def lattice(self, cause: str) -> FuzzyLattice:
        """Return the linked concepts. If there are others, `cause` is what left them out."""
        depths = np.repeat(np.arange(1, len(self.sizes) + 1, dtype=np.int32), self.sizes)
        keys, covers = self.index.keys[: self.linked].copy(), self.covers.finish()
        found = FuzzyConcepts(self.search.context, keys, self.supports.finish(), depths)
        if self.linked < len(self.index):
            covers = covers[covers[:, 0] < self.linked]
        if self.linked < len(self.index) or self.has_more:
            found.stopped_by = cause
        return FuzzyLattice(found, covers)


def by_layers(search: GradeSearch, controls: Controls, max_depth: int | None) -> FuzzyLattice:
    """Build a lattice from the top, a layer at a time, until it ends or a bound is met."""
    layers = _Layers(search, controls)
    limit = np.inf if controls.limit is None else controls.limit
    with Progress("concepts", enabled=controls.progress) as progress:
        while (stop := int(min(len(layers.index), limit))) > layers.linked:
            is_last = len(layers.sizes) + 1 == max_depth
            layers.link_next(stop, 0 if is_last else limit, progress)
            if layers.is_late:
                return layers.lattice("timeout")
            if is_last and layers.linked == len(layers.index):
                return layers.lattice("max_depth")
    return layers.lattice("limit")
