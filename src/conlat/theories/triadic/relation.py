"""A ternary relation on numbers, held as its triples."""

from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from conlat.core.index import equal_classes
from conlat.core.sets import Lists
from conlat.theories.triadic.axes import others


def _sorted(columns: Sequence[np.ndarray], shape: Sequence[int]) -> np.ndarray:
    """Sort triples, given and returned as three rows of numbers."""
    _, middle, low = widths = [int(size).bit_length() for size in shape]
    if sum(widths) > 63:
        return np.array(columns, np.int32)[:, np.lexsort(columns[::-1])]
    keys = (columns[0].astype(np.int64) << middle | columns[1]) << low | columns[2]
    keys.sort()
    parts = keys >> (middle + low), (keys >> low) & ((1 << middle) - 1), keys & ((1 << low) - 1)
    return np.array(parts, np.int32)


def _run_starts(rows: np.ndarray) -> np.ndarray:
    """Find the columns that differ from the one before."""
    is_new = np.ones(rows.shape[1], bool)
    is_new[1:] = (rows[:, 1:] != rows[:, :-1]).any(axis=0)
    return np.flatnonzero(is_new)


class Fibres(NamedTuple):
    """The pairs of two axes that occur, in order, each with its elements of the third axis."""

    pairs: np.ndarray
    """Two rows."""
    elements: Lists

    def classes(self) -> tuple[np.ndarray, np.ndarray]:
        """Group the third axis's equal elements, as `equal_classes` does."""
        return equal_classes(self.elements.transpose())


class Relation(NamedTuple):
    """Distinct triples, as one row of numbers for each axis."""

    columns: np.ndarray
    shape: tuple[int, ...]

    @classmethod
    def of(cls, columns: Any, shape: Sequence[int]) -> "Relation":
        """Make a sorted relation from triples in any order and with any repeats."""
        ordered = _sorted([np.asarray(column, np.int32) for column in columns], shape)
        return cls(ordered.take(_run_starts(ordered), axis=1), tuple(shape))

    def fibres(self, first: int, second: int) -> Fibres:
        """Group the triples by their elements on two axes."""
        order = first, second, 3 - first - second
        shape = [self.shape[axis] for axis in order]
        ordered = _sorted([self.columns[axis] for axis in order], shape)
        starts = _run_starts(ordered[:2])
        elements = Lists(np.append(starts, ordered.shape[1]), ordered[2], shape[2])
        return Fibres(ordered[:2].take(starts, axis=1), elements)

    def within(self, axis: int, elements: np.ndarray) -> "Relation":
        """Keep the triples that have one of some elements on an axis."""
        is_kept = np.zeros(self.shape[axis], bool)
        is_kept[elements] = True
        return Relation(self.columns.compress(is_kept[self.columns[axis]], axis=1), self.shape)

    def take(self, kept: Sequence[np.ndarray]) -> "Relation":
        """Keep some elements of each axis, renumbered so that ``kept[axis][i]`` becomes i."""
        columns = np.empty_like(self.columns)
        for axis, elements in enumerate(kept):
            numbers = np.full(self.shape[axis], -1, np.int32)
            numbers[elements] = np.arange(len(elements))
            columns[axis] = numbers[self.columns[axis]]
        return Relation(columns.compress((columns >= 0).all(axis=0), axis=1), (*map(len, kept),))

    def slice(self, axis: int, elements: np.ndarray) -> Lists:
        """Relate the other two axes wherever all of some elements relate them."""
        first, second = others(axis)
        count, width = self.shape[first], self.shape[second]
        if not len(elements):
            return Lists.from_sizes(np.zeros(count), np.zeros(0), width).complement()
        pairs, holders = self.within(axis, elements).fibres(first, second)
        rows, columns = pairs[:, holders.sizes == len(np.unique(elements))]
        return Lists.from_sizes(np.bincount(rows, minlength=count), columns, width)

    def derive(self, sets: dict[int, np.ndarray]) -> np.ndarray:
        """Find the elements of the third axis that hold the whole product of two sets."""
        inside = self
        for axis, elements in sets.items():
            inside = inside.within(axis, elements)
        third = 3 - sum(sets)
        cells = prod(len(np.unique(elements)) for elements in sets.values())
        held = np.bincount(inside.columns[third], minlength=self.shape[third])
        return np.flatnonzero(held == cells)
