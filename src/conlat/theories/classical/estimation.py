"""The number of concepts, and the support for a target, from a count or from samples."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from conlat.runtime.gather import gather
from conlat.runtime.job import Controls
from conlat.runtime.runner import Run
from conlat.theories.classical import sampling
from conlat.theories.classical.search import Search

Planner: TypeAlias = Callable[..., tuple[Search, Controls]]
"""Prepares the search; a `min_support` replaces that of its query."""

_REFINEMENTS = 4
_COUNTING_SHARE = 0.4
"""The part of the time that goes to simply counting, which is enough for most contexts."""
_LEAST_SPREAD = 0.25
"""Subtrees have heavy tails, so a few passes can agree and all be low. This bounds the interval."""
_LONE_MARGIN = 0.8
"""About twice the standard deviation of a pass's logarithm, for when there is only one."""


@dataclass(frozen=True)
class Estimate:
    """The number of concepts, which `int` and `float` also give.

    Attributes
    ----------
    count, low, high
        The estimate, and an interval that should hold the true number 19 times in 20.
    is_exact
        Whether there was time to count them all.
    target, min_support
        That minimum support, in objects, gives about `target` concepts, or all if they are fewer.
    """

    count: int
    low: int
    high: int
    is_exact: bool
    target: int
    min_support: int

    def __int__(self) -> int:
        return self.count

    def __float__(self) -> float:
        return float(self.count)

    def __str__(self) -> str:
        size = f"{self.count:,} concepts"
        if not self.is_exact:
            size = f"about {size} ({self.low:,} to {self.high:,})"
        if self.count <= self.target:
            return size
        return f"{size}; a minimum support of {self.min_support:,} gives about {self.target:,}"


def estimated(planner: Planner, target: int, seconds: float, seed: int) -> Estimate:
    """Survey a search for about so many seconds."""
    survey = _survey(planner(), seconds * 0.7, seed, is_patient=True)
    support = _suggest(planner, target, survey, seconds * 0.15, seed)
    if survey.is_exact:
        return Estimate(survey.counted, survey.counted, survey.counted, True, target, support)
    totals = survey.totals
    mean = max(statistics.fmean(totals), survey.counted, 1)
    margin = _LONE_MARGIN
    if len(totals) > 1:
        error = statistics.stdev(total / mean for total in totals) / math.sqrt(len(totals))
        margin = error * (2 + 4 / (len(totals) - 1))  # about the 97.5% point of Student's t
    spread = math.exp(math.hypot(_LEAST_SPREAD, margin))
    count, low, high = map(_rounded, (mean, max(mean / spread, survey.counted), mean * spread))
    return Estimate(count, low, high, False, target, support)


class _Survey(NamedTuple):
    counted: int
    by_support: np.ndarray
    """How many concepts have each support."""
    totals: list[float]
    """Each sampling pass's estimate; none if the count was finished."""

    @property
    def is_exact(self) -> bool:
        return not self.totals


def _survey(
    planned: tuple[Search, Controls], seconds: float, seed: int, is_patient: bool = False
) -> _Survey:
    """Count the concepts; if that takes too long, sample them."""
    search, controls = planned
    run = Run(search, Controls(controls.workers, timeout=seconds * _COUNTING_SHARE, progress=False))
    by_support = np.zeros(1)
    for step in run:
        by_support = _added(by_support, np.bincount(search.wrap(step.chunk).supports))
    if run.stopped_by is None:
        return _Survey(run.found, by_support, [])
    passes = sampling.sample(search, seconds * (1 - _COUNTING_SHARE), seed, is_patient=is_patient)
    return _Survey(run.found, _sampled_supports(search, passes), list(map(sampling.total, passes)))


def _suggest(planner: Planner, target: int, survey: _Survey, seconds: float, seed: int) -> int:
    """Find the support for a target. Few samples have a high one, so survey each guess anew."""
    by_support, surveyed = survey.by_support, 0
    for _ in range(_REFINEMENTS):
        support = _support_for(target, by_support)
        if support == surveyed or (survey.is_exact and support > surveyed):
            return support
        survey, surveyed = _survey(planner(min_support=support), seconds, seed), support
        by_support = _added(by_support[:support], survey.by_support)
    return _support_for(target, by_support)


def _added(mine: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    total = np.pad(mine, (0, max(len(theirs) - len(mine), 0)))
    total[: len(theirs)] += theirs
    return total


def _sampled_supports(search: Search, passes: list[list[sampling.Sample]]) -> np.ndarray:
    """Estimate the number of concepts of each support."""
    weights, steps = zip(*(sample for samples in passes for sample in samples), strict=True)
    supports = search.wrap(gather(steps)).supports
    return np.bincount(supports, np.repeat(weights, [step.found for step in steps])) / len(passes)


def _support_for(target: int, by_support: np.ndarray) -> int:
    """Return the support whose number of concepts is nearest, as a ratio, to the target."""
    at_least = np.cumsum(by_support[::-1])[::-1]
    if not len(at_least) or at_least[0] <= target:
        return 0
    return int(np.argmin(np.abs(np.log(np.maximum(at_least, 1e-9) / target))))


def _rounded(number: float) -> int:
    """Keep the two digits that mean something."""
    whole = round(number)
    return round(whole, 2 - len(str(whole)))
