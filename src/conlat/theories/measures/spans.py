"""A job that goes once through the extents of some concepts."""

from collections.abc import Sequence

import numpy as np

from conlat.runtime.gather import gather
from conlat.runtime.job import Chunk, Controls, Job, Task
from conlat.runtime.runner import Run
from conlat.runtime.spans import spans_by_cost
from conlat.theories.classical.concepts import FormalConcepts

_WORK_PER_TASK = 1 << 23


class OverExtents(Job):
    """A task is a range of concepts whose extents are small enough to hold."""

    noun = "concepts measured"

    def __init__(self, found: FormalConcepts) -> None:
        self.found, self.total = found, len(found)
        objects = len(found.context.objects)
        per_object = min(found.context.crosses // max(objects, 1), 32) + 4
        costs = found.supports * np.int64(per_object) + 256 + objects // 64
        self._tasks = spans_by_cost(costs, _WORK_PER_TASK)

    def start(self) -> Sequence[Task]:
        return self._tasks

    def results(self, controls: Controls) -> Chunk:
        """Run to the end: a limit or a timeout applies to the search for concepts only."""
        return gather(Run(self, controls.unbounded), self.noun)
