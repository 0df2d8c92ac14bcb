"""The best concepts by a measure, without holding the others.

Logarithmic stability is at most Δ, and Δ at most the support. So the search goes in rounds, each
over the concepts that could reach some threshold, and lowers it until enough of them do.
"""

import logging
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from conlat.core.concepts import Enumeration
from conlat.core.context import Context
from conlat.core.sets import Lists
from conlat.kernels.measures.stability import Estimates
from conlat.runtime.gather import gather
from conlat.runtime.job import Controls
from conlat.runtime.runner import Run
from conlat.theories.classical.concepts import FormalConcepts
from conlat.theories.classical.query import Query
from conlat.theories.classical.search import Search
from conlat.theories.measures import stability
from conlat.theories.measures.concepts import selection_of
from conlat.theories.measures.separation import separation
from conlat.theories.measures.strong import StrongSearch

_LOWERING, _BATCH = 0.7, 1 << 14
FEW_STRONG = 300
PLAIN_PER_STRONG = 300
"""About how many concepts are found and measured in the time that `StrongSearch` takes for one."""


class Leaders:
    """The best `count` of the concepts offered so far. Ties go to the larger extent."""

    def __init__(self, context: Context, count: int, by: str, controls: Controls) -> None:
        self._count, self._by, self._controls = count, by, controls
        self.intents = Lists.of([], len(context.attributes))
        self.supports, self.scores, self._ceilings = np.empty(0, int), np.empty(0), np.empty(0)
        self._best_dropped = -math.inf

    @property
    def bar(self) -> float:
        """The score that it takes to get in."""
        return self.scores[-1] if len(self.scores) == self._count else -math.inf

    @property
    def is_certain(self) -> bool:
        """Whether no concept whose score is only bounded could belong further up."""
        ceilings = np.append(self._ceilings[1:], self._best_dropped)[: len(self.scores)]
        ceilings = np.maximum.accumulate(ceilings[::-1])[::-1]
        return bool((ceilings <= self.scores + 2 * stability.TOLERANCE).all())

    def _score(self, found: FormalConcepts) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the concepts that may get in, and bounds on their scores."""
        by, controls, bar = self._by, self._controls, self.bar - stability.TOLERANCE
        if by == "separation":
            scores = separation(found, controls)
            return np.arange(len(found)), scores, scores
        hopeful = np.flatnonzero(found.supports >= bar)
        if by == "support":
            return hopeful, found.supports[hopeful], found.supports[hopeful]
        estimates = stability.bounds(found.take(hopeful), None, controls)
        if by == "delta":
            return hopeful, estimates.delta, estimates.delta
        lower, upper = _without_bottom(estimates)
        if len(lower) >= self._count:
            bar = max(bar, np.partition(lower, -self._count)[-self._count] - stability.TOLERANCE)
        hopeful = hopeful[upper >= bar]
        exact = stability.tightened(found.take(hopeful), "log_stability", controls)
        return hopeful, *_without_bottom(exact)

    def offer(self, found: FormalConcepts) -> np.ndarray:
        """Take in some concepts. Return, best first, the indices of those that got in."""
        hopeful, lower, upper = self._score(found)
        old = len(self.scores)
        # Rounded, so that an error in the last bits breaks no tie.
        scores = np.append(self.scores, np.round(lower, 10))
        ceilings = np.append(self._ceilings, upper)
        supports = np.append(self.supports, found.supports[hopeful])
        order = np.lexsort((-supports, -scores))
        kept, dropped = order[: self._count], order[self._count :]
        self._best_dropped = ceilings[dropped].max(initial=self._best_dropped)
        entered = hopeful[kept[kept >= old] - old]
        intents = Lists.concatenate([self.intents, found.side("intent", entered)])
        self.intents = intents.take(np.where(kept < old, kept, old + np.cumsum(kept >= old) - 1))
        self.supports, self.scores, self._ceilings = supports[kept], scores[kept], ceilings[kept]
        return entered

    def warn_if_uncertain(self) -> None:
        if not self.is_certain:
            logging.getLogger("conlat").warning(
                "Some stabilities could only be bounded; those concepts rank by their lower bound."
            )


def _without_bottom(estimates: Estimates) -> tuple[np.ndarray, np.ndarray]:
    """Bound logarithmic stability, but put last the bottom, which is stable whatever the data."""
    lower, upper = stability.interval("log_stability", estimates)
    return np.where(np.isinf(lower), -1, lower), np.where(np.isinf(lower), -1, upper)


def _batches(job: Enumeration, controls: Controls) -> Iterator[FormalConcepts]:
    steps, held = [], 0
    for step in Run(job, controls):
        steps.append(step)
        if (held := held + step.found) >= _BATCH:
            yield job.wrap(gather(steps))
            steps, held = [], 0
    yield job.wrap(gather(steps))


def _candidates(
    context: Context, query: Query, by: str, threshold: int, count: int, controls: Controls
) -> Iterator[FormalConcepts]:
    """Yield at least the concepts whose score may reach a threshold, by the cheaper search."""
    bounds = query.bounds(context)
    strong = None
    if by != "support" and query.where is None and threshold > 1:
        strong = StrongSearch(context, bounds, threshold)
        few = strong.collect(replace(controls, limit=FEW_STRONG))
        if few.complete:
            return iter([few])
    plain = Search(context, replace(query, min_support=max(threshold, bounds.min_support)))
    if strong:
        most = PLAIN_PER_STRONG * max(2 * count, FEW_STRONG)
        trial = Run(plain, replace(controls, limit=most), keep=False)
        trial.finish()
        if trial.stopped_by:
            return _batches(strong, controls)
    return _batches(plain, controls)


def search_best(
    context: Context, query: Query, count: int, by: str, controls: Controls
) -> FormalConcepts:
    """Find, best first, the `count` best of the concepts that a query asks for."""
    bounds = query.bounds(context)
    threshold = 0 if by == "separation" else bounds.max_support // 2
    is_by_support = by == "support" or query.where is not None
    while True:
        if threshold <= (bounds.min_support if is_by_support else 1):
            threshold = 0
        leaders = Leaders(context, count, by, replace(controls, progress=False))
        batches = _candidates(context, query, by, threshold, count, controls)
        first = next(batches)
        # Too few candidates settle nothing, and the largest extents cost most to score.
        if not threshold or len(first) >= min(count, _BATCH):
            for batch in chain([first], batches):
                leaders.offer(batch)
        # Any other concept scores threshold - 1 at most, and could win a tie.
        if not threshold or leaders.bar > threshold - 1:
            leaders.warn_if_uncertain()
            return selection_of(context, leaders.intents, leaders.supports, query)
        threshold = int(max(threshold * _LOWERING, leaders.bar))
