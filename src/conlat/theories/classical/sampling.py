"""Estimates the size of a search by stratified sampling of its tree (Knuth 1975; Chen 1992).

Nodes that look alike form a stratum, and one of them, chosen by weight, stands for all. A node
looks like another if it has about as many elder siblings, which bounds its live attributes, and
its parent has about the same support. Each pass gives an unbiased estimate.
"""

import heapq
import math
import random
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from conlat.runtime.job import Step, Task

if TYPE_CHECKING:
    from conlat.theories.classical.search import Search
    from conlat.theories.classical.walker import Walker

Stratum = tuple[float, int]
_EXACT_RANKS = 128
"""Below this each rank is a stratum, since one more live attribute may double a subtree."""
_PATIENCE = 4
"""A patient sample hurries only after so many times its seconds."""


class Sample(NamedTuple):
    """A step that stands for `weight` steps like it."""

    weight: float
    step: Step


class _Strata:
    """One weighted task for each stratum. The highest come out first, as children rank lower."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._held: dict[Stratum, tuple[float, Task]] = {}
        self._heap: list[Stratum] = []

    def add(self, rank: float, kind: int, weight: float, task: Task) -> None:
        stratum = (-rank, -kind)
        if (held := self._held.get(stratum)) is None:
            heapq.heappush(self._heap, stratum)
            self._held[stratum] = weight, task
        else:
            total = held[0] + weight
            self._held[stratum] = total, task if self._rng.random() * total < weight else held[1]

    def add_children(self, span: Task, kind: int, weight: float) -> None:
        """Add one child from each run of similar ranks in a walker's task."""
        root, first, stop, *path = span
        while first < stop:
            size = 1 if first < _EXACT_RANKS else 1 << (first.bit_length() - 3)
            rank = first - first % size
            end = min(rank + size, stop)
            child = first if size == 1 else self._rng.randrange(first, end)
            self.add(rank, kind, weight * (end - first), (root, child, child + 1, *path))
            first = end

    def __iter__(self) -> Iterator[tuple[float, Task]]:
        while self._heap:
            yield self._held.pop(heapq.heappop(self._heap))


def _one_pass(search: "Search", walker: "Walker", rng: random.Random, hurry: float) -> list[Sample]:
    strata, samples = _Strata(rng), []

    def add_roots(tasks: "list[Task]", weight: float) -> None:
        for task in tasks:
            strata.add(math.inf, rng.randrange(16) - 16 * (task[0] >= 0), weight, task)

    add_roots(list(search.start()), 1)
    for weight, task in strata:
        if task[0] < 0:  # not the walker's
            step = search.run(task, walker, keep=True)
            add_roots(list(step.rest), weight)
        else:
            step = walker.run(search.request, task, budget=0)
            for span in step.rest:
                support = walker.support_at(len(span) - 3)
                kind = 0 if time.monotonic() > hurry else int(2 * math.log2(support))
                strata.add_children(span, kind, weight)
        samples.append(Sample(weight, step))
    return samples


def sample(
    search: "Search", seconds: float, seed: int = 0, *, is_patient: bool = False
) -> list[list[Sample]]:
    """Make as many independent passes as fit in some seconds, and at least one.

    A pass that runs late hurries on with coarse strata, and varies several times as much. If
    `is_patient`, that happens much later, and then more passes show how much.
    """
    walker, rng, began = search.workspace(), random.Random(seed), time.monotonic()
    hurry = began + seconds * (_PATIENCE if is_patient else 1)
    passes = [_one_pass(search, walker, rng, hurry)]
    least = 3 if is_patient and time.monotonic() > hurry else 1
    while len(passes) < least or (time.monotonic() - began) * (1 + 1 / len(passes)) < seconds:
        passes.append(_one_pass(search, walker, rng, hurry))
    return passes


def total(samples: list[Sample]) -> float:
    """Return one pass's estimate of the number of concepts."""
    return sum(weight * step.found for weight, step in samples)
