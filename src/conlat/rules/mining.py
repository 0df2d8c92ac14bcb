"""The searches for association rules, as jobs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.index import SetIndex
from conlat.core.lattice import Lattice
from conlat.core.sets import Lists, as_buffer
from conlat.core.support import objects_needed
from conlat.kernels.rules.associations import reach
from conlat.rules.associations import AssociationRules, Measurer
from conlat.rules.generators import Generators
from conlat.runtime.job import Chunk, Step, Task
from conlat.runtime.spans import spans
from conlat.theories.classical.search import Search

_SPAN = 1 << 13
"""The most premises in a task."""


def support_floors(supports: np.ndarray, min_confidence: float, min_support: int) -> np.ndarray:
    """Return, for each premise, the least support of a rule that passes both thresholds."""
    distinct, places = np.unique(supports, return_inverse=True)
    floors = [objects_needed(min_confidence, support) for support in distinct.tolist()]
    return np.maximum(np.array(floors, np.int64), min(min_support, 2**62))[places]


class _Mining(Enumeration):
    noun = "rules"
    measurer: Measurer

    def wrap(self, chunk: Chunk) -> AssociationRules:
        return self.measurer.wrap(chunk)


class CoverRules(_Mining):
    """Luxenburger's basis: a rule from each intent to each intent that covers it."""

    def __init__(
        self, measurer: Measurer, lattice: Lattice, floors: np.ndarray, max_premise: int | None
    ) -> None:
        self.measurer, self.supports = measurer, lattice.supports
        self.intents = lattice.members(lattice.parts[1], slice(None)).sets
        uppers, lowers = lattice.below.owners, lattice.below.items
        is_kept = self.supports[lowers] >= floors[uppers]
        if max_premise is not None:
            is_kept &= self.intents.sizes[uppers] <= max_premise
        self.uppers, self.lowers = uppers[is_kept], lowers[is_kept]
        self.total = len(self.uppers)

    def start(self) -> Sequence[Task]:
        return spans(0, len(self.uppers), self.measurer.batch)

    def run(self, task: Task, workspace: None, keep: bool) -> Step:
        uppers, lowers = self.uppers[slice(*task)], self.lowers[slice(*task)]
        sets = self.intents.take(uppers), self.intents.take(lowers)
        return Step(
            len(uppers), self.measurer.chunk(*sets, self.supports[uppers], self.supports[lowers])
        )


class _FromGenerators(_Mining):
    """The minimal non-redundant rules (Bastide et al.), from generators to larger intents."""

    def __init__(self, measurer: Measurer, generators: Generators, floors: np.ndarray) -> None:
        self.measurer, self.generators, self.floors = measurer, generators, floors
        self.premises, self.premise_supports = generators.rules.premises, generators.rules.supports

    def step(
        self, origins: np.ndarray, wholes: Lists, supports: np.ndarray, rest: list[Task]
    ) -> Step:
        """Make the rules from some generators to one intent each, unless that is the generator."""
        starts = self.premises.starts
        kept = np.flatnonzero(wholes.sizes > starts[origins + 1] - starts[origins])
        origins = origins[kept]
        premises, premise_supports = self.premises.take(origins), self.premise_supports[origins]
        chunk = self.measurer.chunk(premises, wholes.take(kept), premise_supports, supports[kept])
        return Step(len(kept), chunk, rest)


class LatticeRules(_FromGenerators):
    """Descends the lattice from each generator's concept while the confidence lasts.

    A task is a range of generators, and how many concepts of the first are done.
    """

    def __init__(
        self, measurer: Measurer, generators: Generators, floors: np.ndarray, lattice: Lattice
    ) -> None:
        super().__init__(measurer, generators, floors)
        self.below, self.supports = lattice.below, as_buffer(lattice.supports, np.int32)
        self.intents = lattice.members(lattice.parts[1], slice(None)).sets
        self.index = SetIndex(self.intents)

    def start(self) -> Sequence[Task]:
        return [(*span, 0) for span in spans(0, len(self.premises), _SPAN)]

    def workspace(self) -> tuple[np.ndarray, np.ndarray]:
        concepts = len(self.intents)
        return np.zeros(concepts, np.int8), np.empty(concepts + self.measurer.batch, np.int32)

    def run(self, task: Task, workspace: tuple[np.ndarray, np.ndarray], keep: bool) -> Step:
        (first, stop, skipped), (is_seen, reached), batch = task, workspace, self.measurer.batch
        origins = self.index.find(self.generators.intents(slice(first, stop)))
        starts = np.zeros(stop - first + 1, np.int64)
        done = reach(
            self.below.starts, self.below.items, self.supports, origins, self.floors[first:stop],
            is_seen, starts, reached, batch,
        )  # fmt: skip
        end, rest = min(starts[done], skipped + 2 * batch), list[Task]()
        if end < starts[done]:
            rest.append((first + done - 1, first + done, int(end - starts[done - 1])))
        rest += ((*span, 0) for span in spans(first + done, stop, done))
        owners = first + np.repeat(np.arange(done), np.diff(starts[: done + 1]))[skipped:end]
        concepts = reached[skipped:end]
        return self.step(owners, self.intents.take(concepts), self.supports[concepts], rest)


class ExtentRules(_FromGenerators):
    """Searches each generator's own objects for intents, which pays if the generators are few.

    A task is a generator, and then a task of its search once that has begun.
    """

    def __init__(
        self, measurer: Measurer, generators: Generators, floors: np.ndarray, context: Context
    ) -> None:
        super().__init__(measurer, generators, floors)
        self.context = context

    def start(self) -> Sequence[Task]:
        return [(origin,) for origin in range(len(self.premises))]

    def workspace(self) -> dict[int, tuple[Search, Any]]:
        return {}

    def run(self, task: Task, workspace: dict[int, tuple[Search, Any]], keep: bool) -> Step:
        origin, inner = task[0], task[1:]
        if origin not in workspace:
            rows = self.context.rows.take(self.context.common_objects(self.premises[origin]))
            search = Search(Context(rows), int(self.floors[origin]))
            workspace.clear()
            workspace[origin] = search, search.workspace()
        search, walker = workspace[origin]
        later: Sequence[Task] = ()
        if not inner:
            inner, *later = search.start()
        step = search.run(inner, walker, True)
        found, rest = search.wrap(step.chunk), [(origin, *left) for left in (*step.rest, *later)]
        return self.step(np.full(len(found), origin), found.side("intent"), found.supports, rest)
