"""The covers among formal concepts, as a job for the runner."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from conlat.core.lattice import Lattice
from conlat.core.order import Inclusions, are_within, renumbered_edges
from conlat.kernels import covers as kernel
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls, Job, Step, Task
from conlat.runtime.runner import Run
from conlat.runtime.spans import halves, spans
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.cubes import Cubes
from conlat.theories.classical.jumps import Jumps
from conlat.theories.classical.prepare import distinct_rows

BUDGET = 8_000_000
SPAN = 1 << 14
"""The most concepts in a task."""
CONCEPTS_PER_CUBE = 20_000
"""Comparing a concept with this many others costs as much as its jump into one cube."""


class _Scratch:
    def __init__(self, attributes: int, room: int) -> None:
        self._attributes, self._room = attributes, room
        self.arrays = kernel.allocate(attributes, room, 16 * SPAN)

    def grow(self) -> None:
        self._room *= 4
        self.arrays = kernel.allocate(self._attributes, self._room, 16 * SPAN)


class CoverSearch(Job):
    """Finds the covers of the full lattice that join two of some concepts.

    These are all the covers of their own order if no concept between two of them is missing; if one
    may be, set `jumps`. A task is a range of the first `total` concepts. A chunk has a (larger,
    smaller) row for each cover, by stored side.
    """

    noun = "concepts linked"
    total: int
    jumps: Jumps | None = None

    def __init__(
        self, found: FormalConcepts, *, has_gaps: bool, objects: np.ndarray | None = None
    ) -> None:
        """Prepare; `has_gaps` unless `found` holds every concept of its minimum support.

        Where intents are stored, `objects` may name the only ones that are in any extent.
        """
        self.coded, self.lookup = found.coded, found.lookup
        self.has_gaps, self.total = has_gaps, len(found)
        coding = found.coding
        self.min_support = max(found.min_support, 1) if coding.field == "intent" else 1
        if objects is None:
            rows = coding.oriented(found.context).columns.take(coding.representatives).transpose()
        else:
            rows = found.context.rows.take(objects).take_items(coding.representatives)
        rows, weights = distinct_rows(rows)
        # Rows in no pattern tell two columns apart within the first few words.
        shuffle = np.arange(len(rows)) * 0x9E3779B1 & 0xFFFFFFFF
        order = np.argsort(weights.astype(np.int64) << 32 | shuffle)
        rows = rows.take(order)
        columns = rows.transpose()
        self.table = kernel.Table(
            rows.starts,
            rows.items,
            weights[order],
            columns.starts,
            columns.items,
            self.lookup.salts,
        )

    def start(self) -> Sequence[Task]:
        return spans(0, self.total, self.jumps.span if self.jumps else SPAN)

    def workspace(self) -> _Scratch:
        return _Scratch(
            self.coded.width, 4 * (len(self.table.items) + len(self.table.weights)) + (1 << 14)
        )

    def run(self, task: Task, workspace: _Scratch, keep: bool) -> Step:
        first, stop = task
        sets = self.coded.lists(slice(first, stop))
        while True:
            space = workspace.arrays
            done, written = kernel.lower_covers(
                self.table, space, sets.starts, sets.items, first, self.min_support, BUDGET
            )
            if done >= 0:
                break
            workspace.grow()
        edges = np.empty((written, 2), np.int32)
        edges[:, 0] = self.lookup.find_keys(space.keys[:written])
        edges[:, 1] = space.uppers[:written]
        if self.has_gaps:
            # The fingerprint of a missing concept could match by chance.
            edges = edges.compress(edges[:, 0] >= 0, 0)
            edges = edges.compress(are_within(self.coded, edges[:, 1], edges[:, 0]), 0)
        if self.jumps:
            edges = np.concatenate([edges, self.jumps.covers(first, first + done, edges)])
        edges.view(np.int64).ravel().sort()  # the kernel's order depends on its earlier tasks
        return Step(done, (edges,), halves(first + done, stop))


def cover_search(found: FormalConcepts) -> CoverSearch | None:
    """Plan the covers of a query's answer; None if comparing all its concepts is cheaper."""
    query = found.query
    if query.where is None:
        return CoverSearch(found, has_gaps=not (found.complete and query.is_iceberg))
    if found.coding.field == "extent":
        return CoverSearch(found, has_gaps=True) if query.where.is_convex else None
    cubes = Cubes(found.context, query.where, found.min_support)
    if query.where.is_convex:
        return CoverSearch(found, has_gaps=True, objects=cubes.objects)
    most = len(found) // CONCEPTS_PER_CUBE
    if not most or len(listed := list(islice(cubes, most + 1))) > most:
        return None
    search = CoverSearch(found, has_gaps=True, objects=cubes.objects)
    search.jumps = Jumps(found, search.table, [cubes.attributes(cube) for cube in listed])
    return search


def link(found: FormalConcepts, controls: Controls) -> Lattice:
    """Build the lattice of some concepts, given in the order of the search.

    After a timeout it holds just the concepts whose covers were found.
    """
    job = cover_search(found) or Inclusions(found.coded.lists(slice(None)))
    run = Run(job, replace(controls, limit=None))
    (edges,) = gather(run, job.noun) or (np.empty((0, 2), np.int32),)
    if run.stopped_by:
        done = (
            np.sort(job.order[: run.found]) if isinstance(job, Inclusions) else np.arange(run.found)
        )
        numbers = np.full(len(found), -1, np.int32)
        numbers[done] = np.arange(len(done))
        found, edges = found.take(done), renumbered_edges(edges, numbers)
        found.stopped_by = run.stopped_by
    if isinstance(job, CoverSearch):
        edges = with_full_intent(found, edges, job.table)
    return Lattice(found, edges if found.coding.field == "intent" else edges[:, ::-1].copy())


def with_full_intent(found: FormalConcepts, edges: np.ndarray, table: kernel.Table) -> np.ndarray:
    """Add the covers of the concept that has no rows, which comes last if it is there at all."""
    width, last = found.coding.width, len(found) - 1
    if (
        last < 1
        or len(found.coded.lists([last]).items) < width
        or (np.diff(table.starts) == width).any()
    ):
        return edges
    is_minimal = np.ones(last, bool)
    is_minimal[edges[:, 1]] = False
    minimal = np.flatnonzero(is_minimal).astype(np.int32)
    return np.concatenate([edges, np.column_stack([np.full_like(minimal, last), minimal])])
