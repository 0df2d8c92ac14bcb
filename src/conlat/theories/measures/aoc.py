"""The AOC-poset: the object concepts and the attribute concepts (Godin and Mili, 1993)."""

from collections.abc import Sequence

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.index import equal_classes
from conlat.core.lattice import Lattice
from conlat.core.order import induced_covers
from conlat.core.sets import Lists
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls, Step, Task
from conlat.runtime.runner import Run
from conlat.runtime.spans import spans
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.measures.concepts import selection_of

_SPAN = 256


class _Derivation(Enumeration):
    """Derives the extents of some sets of attributes; unless they are kept, only their sizes."""

    noun = "concepts closed"

    def __init__(self, context: Context, sets: Lists) -> None:
        self._columns, self._sets, self.total = context.columns, sets, len(sets)

    def start(self) -> Sequence[Task]:
        return spans(0, len(self._sets), _SPAN)

    def run(self, task: Task, workspace: None, keep: bool) -> Step:
        derived = self._columns.intersections(self._sets.take(slice(*task)))
        return Step(len(derived), (derived.sizes, derived.items)[: 1 + keep])

    def wrap(self, chunk: tuple[np.ndarray, ...]) -> Lists:
        sizes, items = chunk or (np.empty(0, int),) * 2
        return Lists.from_sizes(sizes, items, self._columns.width)


def _distinct(sets: Lists) -> Lists:
    return sets.take(equal_classes(sets)[0])


def introducers(context: Context, controls: Controls) -> FormalConcepts:
    """Find the concepts that one object or one attribute generates, by falling support."""
    controls = controls.unbounded
    is_wide = len(context.attributes) > len(context.objects)
    oriented = context.T if is_wide else context
    closures = _Derivation(oriented.T, _distinct(oriented.columns)).collect(controls)
    sets = _distinct(Lists.concatenate([closures, oriented.rows]))
    supports = sets.sizes
    if not is_wide and len(sets):
        (supports,) = gather(Run(_Derivation(context, sets), controls, keep=False))
    order = np.argsort(-supports, kind="stable")
    field = "extent" if is_wide else "intent"
    return selection_of(context, sets.take(order), supports[order], field=field)


def aoc_poset(context: Context, controls: Controls) -> Lattice:
    found = introducers(context, controls)
    return Lattice(found, induced_covers(found, controls))
