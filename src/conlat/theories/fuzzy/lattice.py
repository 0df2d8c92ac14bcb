"""The covers among fuzzy concepts: by layers (ParaFuLa; Sun and Chai 2016), or after the search.

Both routes run `Neighbours` on the workers. The caller's thread takes each step's results while
the workers go on with the next, so little of its share keeps them waiting.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from conlat.kernels.fuzzy import neighbours as kernel
from conlat.kernels.fuzzy.grades import Table
from conlat.kernels.fuzzy.index import find_sorted
from conlat.kernels.simd import VECTOR_BYTES
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls, Job, Step, Task
from conlat.runtime.progress import Progress
from conlat.runtime.runner import Run
from conlat.theories.fuzzy.concepts import FuzzyConcepts, FuzzyLattice
from conlat.theories.fuzzy.context import FuzzyContext
from conlat.theories.fuzzy.index import REMEDIES, KeyIndex, check_size
from conlat.theories.fuzzy.mirror import is_better_mirrored, mirrored
from conlat.theories.fuzzy.search import GradeSearch

BUDGET = 2_000_000
"""Work for one step. A unit is about one vector of one attribute."""
BATCH = 1 << 18
"""The most words of keys from one step."""
_PIECES = 16
"""A layer is cut into this many tasks, if they are worth handing over, so workers end together."""
_NO_COVERS = np.empty((0, 2), np.int32)


class Neighbours(Job):
    """Finds the lower covers of some concepts. A task is a range of them.

    If the keys `are_all` that the search gave, a chunk is a (lower, upper) row for each cover.
    Otherwise its lower ends are places among the chunk's own distinct keys, and it has those and
    the concepts' supports too. Much of the merging is thus done here, on the workers.
    """

    noun = "concepts linked"

    def __init__(
        self, table: Table, keys: np.ndarray, least: int, *, are_all: bool = False
    ) -> None:
        self.table, self.keys, self.least, self.are_all = table, keys, least, are_all
        self.total = len(keys)

    def start(self) -> Sequence[Task]:
        attributes, count = self.table.attributes, len(self.keys)
        cost = (attributes + 1) * (self.table.height // VECTOR_BYTES + 6 + attributes // 16)
        budget = min(max(count * cost // _PIECES, BUDGET // _PIECES), BUDGET)
        tasks = min(-(-count * cost // budget), count)
        return list(pairwise(count * task // tasks for task in range(tasks + 1))) if count else []

    def workspace(self) -> kernel.Workspace:
        return kernel.allocate(self.table, max(BATCH // self.table.words, 1))

    def run(self, task: Task, workspace: kernel.Workspace, keep: bool) -> Step:
        (first, stop), words, known = task, self.table.words, self.keys.ravel()
        done, written = kernel.lower_covers(self.table, workspace, known, first, stop, self.least)
        rest = [(first + done, stop)] * (first + done < stop)
        keys = workspace.keys[: written * words]
        covers = workspace.covers[: 2 * written].reshape(written, 2).copy()
        if self.are_all:
            # Raising one attribute in neighbouring keys gives neighbouring keys.
            find_sorted(known, keys, words, covers, np.full(self.table.attributes, first))
            return Step(done, (covers,), rest)
        distinct = KeyIndex(words, written)
        covers[:, 0] = distinct.add(keys.reshape(written, words))
        return Step(done, (covers, workspace.totals[:done] / self.table.top, distinct.keys), rest)


def _links(search: GradeSearch, keys: np.ndarray, controls: Controls) -> Iterator[Step]:
    check_size(len(keys))
    return iter(Run(Neighbours(search.table, keys, search.least, are_all=True), controls))


def _covers_in(steps: Iterator[Step]) -> np.ndarray:
    return (gather(steps, Neighbours.noun, REMEDIES) or (_NO_COVERS,))[0]


def _unsettled_depths(count: int) -> np.ndarray:
    """Give the first of some concepts depth 1, and the others one that covers will shorten."""
    depths = np.full(count, count, np.int32)
    depths[:1] = 1
    return depths


def _from_below(context: FuzzyContext, controls: Controls) -> FuzzyLattice:
    """Build the lattice of the transpose, and turn it upside down."""
    search = GradeSearch(context.T, by_key=True)
    keys, _ = gather(Run(search, controls), remedies=REMEDIES)
    covers = len(keys) - 1 - _covers_in(_links(search, keys, controls))[::-1, ::-1]
    found = mirrored(context, keys[::-1].copy())
    found.depths = _unsettled_depths(len(found))
    kernel.relax_depths(covers, found.depths)
    return FuzzyLattice(found, covers)


def after_search(context: FuzzyContext, min_support: int, controls: Controls) -> FuzzyLattice:
    """Build a whole lattice: enumerate its concepts depth first and by key, and then link them."""
    if is_better_mirrored(context, min_support):
        return _from_below(context, controls)
    search = GradeSearch(context, min_support, by_key=True)
    found = search.collect(controls, REMEDIES)
    found.depths = depths = _unsettled_depths(len(found))

    def settling() -> Iterator[Step]:
        for step in _links(search, found.keys, controls):
            kernel.relax_depths(step.chunk[0], depths)
            yield step

    return FuzzyLattice(found, _covers_in(settling()))


class _Layers:
    """A walk down a lattice. `index` has the concepts met so far, layer after layer."""

    def __init__(self, search: GradeSearch, controls: Controls, max_depth: int | None) -> None:
        self._search, self._controls, self._max_depth = search, controls, max_depth
        self.index = KeyIndex(search.table.words)
        if search.start():
            self.index.add(search.context.operators.top_concept()[0])
        self.sizes: list[int] = []
        """How many concepts of each layer have been linked."""
        self._has_dropped = False
        self.stopped_by: str | None = None

    def _link(self, first: int, stop: int, room: float) -> Iterator[Step]:
        """Link a range of concepts. Take in new ones only while fewer than `room` are known."""
        index, search = self.index, self._search
        job = Neighbours(search.table, index.keys[first:stop], search.least)
        for step in Run(job, replace(self._controls.unbounded, progress=False)):
            covers, supports, keys = step.chunk
            numbers = index.add(keys) if len(index) < room else index.find(keys)
            kept = kernel.renumber(covers, numbers, first)
            self._has_dropped |= kept < len(covers)
            self.sizes[-1] += step.found
            yield Step(step.found, (covers[:kept], supports))

    def __iter__(self) -> Iterator[Step]:
        """Yield the covers and the supports of one concept after another."""
        controls, first, bound = self._controls, 0, "limit"
        limit = np.inf if controls.limit is None else controls.limit
        deadline = time.monotonic() + (controls.timeout or np.inf)
        with Progress("concepts", enabled=controls.progress) as progress:
            while bound == "limit" and (stop := int(min(len(self.index), limit))) > first:
                self.sizes.append(0)
                if len(self.sizes) == self._max_depth and stop == len(self.index):
                    bound = "max_depth"
                for step in self._link(first, stop, limit if bound == "limit" else 0):
                    yield step
                    progress.advance(step.found)
                    if time.monotonic() > deadline:
                        bound = "timeout"
                        break
                first = stop
        if self._has_dropped or sum(self.sizes) < len(self.index):
            self.stopped_by = bound


def by_layers(
    context: FuzzyContext, min_support: int, controls: Controls, max_depth: int | None
) -> FuzzyLattice:
    """Build a lattice from the top, a layer at a time, until it ends or a bound is met."""
    layers = _Layers(GradeSearch(context, min_support), controls, max_depth)
    covers, supports = gather(layers, remedies=REMEDIES) or (_NO_COVERS, np.empty(0))
    count = len(supports)
    depths = np.repeat(np.arange(1, len(layers.sizes) + 1, dtype=np.int32), layers.sizes)
    found = FuzzyConcepts(context, layers.index.keys[:count].copy(), supports, depths)
    found.stopped_by = layers.stopped_by
    return FuzzyLattice(
        found, covers if count == len(layers.index) else covers[covers[:, 0] < count]
    )
