"""Merges sorted rows that agree on the live attributes into their intersection."""

import numpy as np

from conlat.kernels.jit import inline
from conlat.kernels.search.state import ITEMS_PER_VECTOR, Workspace
from conlat.kernels.simd import Buffer, load, splat, store, to_bits

LONG_PREFIX = 64


@inline
def merge_lists(
    items: Buffer, left: int, middle: int, others: Buffer, right: int, end: int, attribute: int
) -> int:
    """Intersect ``items[left:middle]`` in place with ``others[right:end]``; return its new end.

    Returns -1, and changes nothing, unless they agree below `attribute`.
    """
    while left < middle and right < end and items[left] == others[right]:
        left += 1
        right += 1
    if (left < middle and items[left] < attribute) or (right < end and others[right] < attribute):
        return -1
    written = left
    while left < middle and right < end:
        mine, theirs = items[left], others[right]
        items[written] = mine
        written += mine == theirs
        left += mine <= theirs
        right += mine >= theirs
    return written


@inline
def are_alike(space: Workspace, first: int, end: int) -> bool:
    """Guess from its first two whether a child's rows are long and begin alike, as ordinal ones."""
    if end - first < 2:
        return False
    row, other = space.occurrences[first], space.occurrences[first + 1]
    at, other_at = space.row_starts[row] + LONG_PREFIX, space.row_starts[other] + LONG_PREFIX
    return (
        at < space.row_starts[row + 1]
        and other_at < space.row_starts[other + 1]
        and space.items[at] == space.items[other_at]
    )


@inline
def gather_merged(
    space: Workspace, first: int, end: int, attribute: int
) -> tuple[int, int, int, int]:
    """Do as `gather_rows`, but merge neighbours first, skimming what they share by vectors.

    Returns the support, the length, the number of rows left, and the vectors skimmed.
    """
    flat, items = space.flat_items, space.items
    support = start = length = rows = skimmed = 0
    for place in range(first, end):
        row = space.occurrences[place]
        at, stop = space.row_starts[row], space.row_starts[row + 1]
        shared, most = 0, min(length - start, stop - at) - ITEMS_PER_VECTOR
        while shared <= most and not to_bits(
            load(flat, start + shared) != load(items, at + shared)
        ):
            shared += ITEMS_PER_VECTOR
        skimmed += shared // ITEMS_PER_VECTOR
        merged = merge_lists(flat, start + shared, length, items, at + shared, stop, attribute)
        if rows and merged >= 0:
            length = merged
        else:
            for offset in range(0, stop - at, ITEMS_PER_VECTOR):
                store(flat, length + offset, load(items, at + offset))
                store(space.flat_rows, length + offset, splat(np.int32(rows)))
            start, length, space.selected[rows] = length, length + stop - at, 0
            rows += 1
        space.selected[rows - 1] += space.row_weights[row]
        support += space.row_weights[row]
    for at in range(length):
        space.flat_values[at] = space.selected[space.flat_rows[at]]
    return support, length, rows, skimmed
