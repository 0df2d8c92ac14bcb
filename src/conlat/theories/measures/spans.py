"""A job that goes once through the extents of some concepts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from conlat.runtime.gather import gather
from conlat.runtime.job import Chunk, Controls, Job, Task
from conlat.runtime.runner import Run
from conlat.theories.classical.concepts import FormalConcepts

_WORK_PER_TASK = 1 << 23


class OverExtents(Job):
    """A task is a range of concepts whose extents are small enough to hold."""

    noun = "concepts measured"

    def __init__(self, found: FormalConcepts) -> None:
        self.found, self.total = found, len(found)
        objects = len(found.context.objects)
        per_object = min(found.context.crosses // max(objects, 1), 32) + 4
        work = np.cumsum(found.supports * np.int64(per_object) + 256 + objects // 64)
        firsts = np.flatnonzero(np.diff(work // _WORK_PER_TASK, prepend=-1))
        self._tasks = list(pairwise([*firsts.tolist(), len(found)]))

    def start(self) -> Sequence[Task]:
        return self._tasks

    def results(self, controls: Controls) -> Chunk:
        """Run to the end: a limit or a timeout applies to the search for concepts only."""
        return gather(Run(self, replace(controls, limit=None, timeout=None)), self.noun)
