"""Lists a relation so that reading the list gives back every element, in order."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

import numpy as np

from conlat.theories.triadic.relation import Relation

BLANK = -1


def listing(relation: Relation) -> Iterator[Sequence[int]]:
    """Yield the triples so that each axis's elements first appear in order.

    Where no triple can bring in the next element, a row names it alone, between two `BLANK`s. A
    relation that was read from plain triples needs no such row.
    """
    shape, named = relation.shape, [0, 0, 0]
    is_used = [np.bincount(row, minlength=shape[at]) for at, row in enumerate(relation.columns)]
    ready: deque[Sequence[int]] = deque(zip(*relation.columns.tolist(), strict=True))
    waiting: dict[tuple[int, int], list[Sequence[int]]] = defaultdict(list)
    while ready or named != list(shape):
        if ready:
            row = ready.popleft()
        else:
            unfinished = (axis for axis in range(3) if named[axis] < shape[axis])
            lone = min(unfinished, key=lambda axis: (is_used[axis][named[axis]] > 0, shape[axis]))
            row = [named[axis] if axis == lone else BLANK for axis in range(3)]
        if row[0] > named[0] or row[1] > named[1] or row[2] > named[2]:
            early = next(axis for axis in range(3) if row[axis] > named[axis])
            waiting[early, row[early]].append(row)
            continue
        yield row
        for axis, element in enumerate(row):
            if element == named[axis]:
                named[axis] += 1
                ready.extendleft(reversed(waiting.pop((axis, element + 1), [])))
