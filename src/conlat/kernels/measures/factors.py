"""The steps of GreConD, on a context's rows with a flag for each cross that is still open."""

from typing import NamedTuple

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, expect_short_loops, raw


class Cover(NamedTuple):
    """The crosses, and the factor being grown. Between factors, `is_taken` and `base` are 0."""

    starts: Buffer
    items: Buffer
    is_open: Buffer
    left: Buffer
    """By row: its open crosses."""
    base: Buffer
    """By row of the factor: its open crosses within the factor."""
    is_taken: Buffer
    """By column: whether the factor has it."""
    shared: Buffer
    gains: Buffer
    """The columns that all rows so far have, and the open crosses of each."""
    ends: Buffer
    promise: Buffer
    touched: Buffer
    buckets: Buffer
    """For each column that the factor's rows touch: those rows, and all their open crosses."""


@inline
def _gain(cover: Cover, rows: Buffer, first: int, end: int) -> int:
    """Count the open crosses in the concept whose extent is ``rows[first:end]``, not empty."""
    shared = total = 0
    for at in range(cover.starts[rows[first]], cover.starts[rows[first] + 1]):
        cover.shared[shared], cover.gains[shared] = cover.items[at], 0
        shared += cover.is_taken[cover.items[at]] == 0
    for place in range(first, end):
        row, kept = rows[place], 0
        at, stop = cover.starts[row], cover.starts[row + 1]
        total += cover.base[row]
        for index in range(shared):
            item = cover.shared[index]
            # Sorted and distinct, so an item is no further on than its value allows.
            size = min(stop - at, item - cover.items[at] + 1)
            while size > 1:
                step = size >> 1
                at += step * (cover.items[at + step] <= item)
                size -= step
            cover.shared[kept], cover.gains[kept] = item, cover.gains[index] + cover.is_open[at]
            kept += cover.items[at] == item
        shared = kept
    for index in range(shared):
        total += cover.gains[index]
    return total


@kernel
def gain_of(arrays: Cover, rows: Buffer) -> int:
    """Count the open crosses in the concept of an extent, before a factor is begun."""
    expect_short_loops()
    return _gain(raw(arrays), raw(rows), 0, len(rows))


@inline
def _take_common(cover: Cover, rows: Buffer, size: int) -> int:
    """Close the factor, and sort its rows by the other columns; return how many those are."""
    touched = others = filled = 0
    for place in range(size):
        row = rows[place]
        for at in range(cover.starts[row], cover.starts[row + 1]):
            item = cover.touched[touched] = cover.items[at]
            touched += cover.ends[item] == 0
            cover.ends[item] += 1
            cover.promise[item] += cover.left[row]
    for index in range(touched):
        item = cover.touched[others] = cover.touched[index]
        count = cover.ends[item]
        if count == size:
            cover.is_taken[item], cover.ends[item], cover.promise[item] = 1, 0, 0
        else:
            cover.ends[item] = filled
            filled += count
            others += 1
    for place in range(size):
        row, base = rows[place], 0
        for at in range(cover.starts[row], cover.starts[row + 1]):
            item = cover.items[at]
            if cover.is_taken[item]:
                base += cover.is_open[at]
            else:
                cover.buckets[cover.ends[item]] = row
                cover.ends[item] += 1
        cover.base[row] = base
    return others


@kernel
def narrow(arrays: Cover, extent: Buffer, gain: int) -> tuple[int, int]:
    """Add the column that raises a factor's gain most, the first of equals, if there is one.

    Writes the new extent over the old, and returns its size and its gain.
    """
    expect_short_loops()
    cover, rows = raw(arrays), raw(extent)
    chosen, first, best_first, best_end = -1, 0, 0, 0
    for index in range(_take_common(cover, rows, len(extent))):
        item = cover.touched[index]
        end, needed = cover.ends[item], gain + (item > chosen)
        if cover.promise[item] >= needed:
            own = _gain(cover, cover.buckets, first, end)
            if own >= needed:
                chosen, gain, best_first, best_end = item, own, first, end
        first, cover.ends[item], cover.promise[item] = end, 0, 0
    if chosen < 0:
        return len(extent), gain
    for place in range(len(extent)):
        cover.base[rows[place]] = 0
    for place in range(best_first, best_end):
        rows[place - best_first] = cover.buckets[place]
    return best_end - best_first, gain


@kernel
def close_crosses(cover: Cover, extent: Buffer, intent: Buffer) -> int:
    """Mark a finished factor's crosses as covered. Write its intent, and return its size."""
    for row in extent:
        cover.left[row] -= cover.base[row]
        cover.base[row] = 0
        for at in range(cover.starts[row], cover.starts[row + 1]):
            cover.is_open[at] &= 1 - cover.is_taken[cover.items[at]]
    size = 0
    for at in range(cover.starts[extent[0]], cover.starts[extent[0] + 1]):
        item = intent[size] = cover.items[at]
        size += cover.is_taken[item]
        cover.is_taken[item] = 0
    return size
