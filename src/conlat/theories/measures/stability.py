"""Stability (Kuznetsov, 2007), and its estimates by Δ (Buzmakov, Kuznetsov and Napoli, 2014).

Lower covers are taken from the context, so concepts that a search left out make no difference.
"""

from typing import Any, NamedTuple

import numpy as np

from conlat.core.sets import as_buffer, words_for
from conlat.kernels.measures import stability as kernels
from conlat.kernels.measures.counting import allocate_tally
from conlat.kernels.measures.gaps import HALVES, allocate_stack
from conlat.kernels.measures.stability import Estimates
from conlat.runtime.job import Controls, Step, Task
from conlat.runtime.spans import spans
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.measures.counting import table_of
from conlat.theories.measures.spans import OverExtents

TOLERANCE = 1e-9
"""Bounds this close count as the exact value."""
BUDGET = 8_000_000
EFFORTS = (1 << 14, 1 << 18, 1 << 22, 1 << 26)
"""The work for one concept, in rounds over those still open. The last is about 0.1 s."""
ROUND = 1 << 32
"""The most work that a round after the first may come to, unless exact values are demanded."""


class Interval(NamedTuple):
    lower: np.ndarray
    upper: np.ndarray

    @property
    def is_open(self) -> np.ndarray:
        return self.upper > self.lower + TOLERANCE

    @property
    def middle(self) -> np.ndarray:
        return (self.lower + self.upper) / 2


def interval(name: str, estimates: Estimates) -> Interval:
    """Bound "stability", or "log_stability", which is -log2(1 - stability)."""
    delta, low, high, floor = estimates
    if name == "log_stability":
        with np.errstate(divide="ignore"):
            return Interval(np.maximum(delta - np.log2(high), 0), delta - np.log2(low))
    unit = HALVES[np.minimum(delta, len(HALVES) - 1)]
    lower = np.maximum(1 - high * unit, floor)
    return Interval(lower, np.maximum(1 - low * unit, lower))


def _blank(supports: np.ndarray) -> Estimates:
    count = len(supports)
    return Estimates(supports.astype(np.int32), np.zeros(count), np.zeros(count), np.ones(count))


class _Estimation(OverExtents):
    def __init__(self, found: FormalConcepts, effort: int) -> None:
        super().__init__(found)
        self._table, self._effort = table_of(found.context), effort

    def workspace(self) -> Any:
        objects, attributes = self.found.context.shape
        sizes = attributes + 1, kernels.FAR + 2, attributes + 1
        ranking = kernels.Ranking(*(np.zeros(size, np.int64) for size in sizes))
        return allocate_tally(self._table), ranking, allocate_stack(words_for(objects))

    def run(self, task: Task, workspace: Any, keep: bool) -> Step:
        first, stop = task
        extents = self.found.side("extent", slice(first, stop))
        out, (tally, ranking, stack) = _blank(extents.sizes), workspace
        done = kernels.from_context(
            self._table, tally, ranking, stack, extents.starts, extents.items,
            self._effort, BUDGET, out,
        )  # fmt: skip
        # Smaller tasks, so that few extents are derived again only to be left over.
        rest = spans(first + done, stop, max(done * 3 // 4, (stop - first) // 16, 1))
        return Step(done, tuple(values[:done] for values in out), rest)


def _estimate(found: FormalConcepts, effort: int, controls: Controls) -> Estimates:
    return Estimates(*_Estimation(found, effort).results(controls) or _blank(found.supports))


def bounds(found: FormalConcepts, covers: np.ndarray | None, controls: Controls) -> Estimates:
    """Estimate from the sizes of lower covers; `covers` may be given if none is missing."""
    if covers is None:
        return _estimate(found, 0, controls)
    out = _blank(found.supports)
    supports = as_buffer(found.supports, np.int32)
    kernels.from_covers(as_buffer(covers, np.int32), supports, HALVES, out)
    return out


def tightened(
    found: FormalConcepts, name: str, controls: Controls, *, insist: bool = False
) -> Estimates:
    """Estimate until the measure `name` is exact, or more work would take too long."""
    estimates = _estimate(found, EFFORTS[0], controls)
    for effort in EFFORTS[1:]:
        left = np.flatnonzero(interval(name, estimates).is_open)
        if not len(left) or (len(left) * effort > ROUND and not insist):
            break
        for old, new in zip(estimates, _estimate(found.take(left), effort, controls), strict=True):
            old[left] = new
    return estimates
