"""Separation (Klimushkin, Obiedkov and Roth, 2010)."""

import numpy as np

from conlat.runtime.job import Controls, Step, Task
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.measures.spans import OverExtents


class _Separation(OverExtents):
    def __init__(self, found: FormalConcepts) -> None:
        super().__init__(found)
        self._rows, self._columns = found.context.rows.sizes, found.context.columns.sizes

    def run(self, task: Task, workspace: None, keep: bool) -> Step:
        extents, intents = (self.found.side(field, slice(*task)) for field in ("extent", "intent"))
        area = extents.sizes * intents.sizes
        crosses = extents.sums(self._rows) + intents.sums(self._columns) - area
        return Step(len(area), (area / np.maximum(crosses, 1),))


def separation(found: FormalConcepts, controls: Controls) -> np.ndarray:
    """Return each concept's share of the crosses in its rows and columns; 0 if it has none."""
    (shares,) = _Separation(found).results(controls) or (np.empty(0),)
    return shares
