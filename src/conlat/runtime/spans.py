"""Cuts ranges into the (first, stop) spans that most tasks are."""

from itertools import pairwise
from typing import TypeAlias

import numpy as np

Span: TypeAlias = tuple[int, int]


def spans(first: int, stop: int, size: int) -> list[Span]:
    """Cut a range into spans of one size, and a shorter last one.

    >>> spans(0, 5, 2)
    [(0, 2), (2, 4), (4, 5)]
    """
    return [(start, min(start + size, stop)) for start in range(first, stop, size)]


def halves(first: int, stop: int) -> list[Span]:
    """Cut a range in two, for two workers to share. No span is empty.

    >>> halves(0, 5), halves(4, 5), halves(5, 5)
    ([(0, 3), (3, 5)], [(4, 5)], [])
    """
    return spans(first, stop, max((stop - first + 1) // 2, 1))


def spans_by_cost(costs: np.ndarray, budget: int) -> list[Span]:
    """Cut items into spans whose costs add up to about `budget`.

    >>> spans_by_cost(np.array([1, 1, 1, 9, 1]), 5)
    [(0, 3), (3, 5)]
    """
    firsts = np.flatnonzero(np.diff(np.cumsum(costs) // budget, prepend=-1))
    return list(pairwise([*firsts.tolist(), len(costs)]))
