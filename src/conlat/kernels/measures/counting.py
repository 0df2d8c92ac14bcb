"""How many objects of an extent have each attribute."""

from typing import NamedTuple

import numpy as np

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import LANES, Buffer, load, popcount, raw, splat, store


class Table(NamedTuple):
    """A context's rows. Unless it is very sparse, also ``bits[word * padded + column]``."""

    starts: Buffer
    items: Buffer
    bits: Buffer
    width: int
    padded: int
    """The width in whole vectors, or 0 if there are no bits."""
    mean_length: int


class Tally(NamedTuple):
    """The columns that an extent touches, and the words of bits that it lies in."""

    counts: Buffer
    """By column. Whoever reads a count sets it back to 0."""
    touched: Buffer
    places: Buffer
    masks: Buffer


def allocate_tally(table: Table) -> Tally:
    columns, words = table.width + LANES, len(table.starts) // 64 + 2
    return Tally(*(np.zeros(size, np.int64) for size in (columns, columns, words, words)))


@inline
def _as_words(tally: Tally, extents: Buffer, first: int, end: int) -> int:
    words, place, mask = 0, -1, 0
    for at in range(first, end):
        row = extents[at]
        is_new = row >> 6 != place
        words += is_new
        place, mask = row >> 6, (0 if is_new else mask) | 1 << (row & 63)
        tally.places[words - 1], tally.masks[words - 1] = place, mask
    return words


@inline
def count_columns(
    table: Table, tally: Tally, extents: Buffer, first: int, end: int
) -> tuple[int, int, int]:
    """Count over the rows ``extents[first:end]``, by bits or by lists, whichever costs less.

    Returns the columns touched, the extent's words (0 if lists were used), and the work done.
    """
    words = _as_words(tally, extents, first, end) if table.padded else 0
    touched, by_lists = 0, (end - first) * table.mean_length
    by_bits = (words + LANES) * table.padded // LANES
    if words and by_bits < by_lists:
        for group in range(0, table.padded, LANES):
            total = splat(0)
            for word in range(words):
                column = load(table.bits, tally.places[word] * table.padded + group)
                total += popcount(column & tally.masks[word])
            store(tally.counts, group, total)
        for item in range(table.width):
            tally.touched[touched] = item
            touched += tally.counts[item] > 0
        return touched, words, by_bits + end - first
    for place in range(first, end):
        at, stop = table.starts[extents[place]], table.starts[extents[place] + 1]
        while at < stop:
            item = tally.touched[touched] = table.items[at]
            touched += tally.counts[item] == 0
            tally.counts[item] += 1
            at += 1
    return touched, 0, by_lists


@kernel
def frequent_columns(
    context: Table,
    arrays: Tally,
    starts: Buffer,
    extents: Buffer,
    least: Buffer,
    sizes: Buffer,
    found: Buffer,
) -> int:
    """List, unsorted, the columns that at least ``least[i]`` >= 1 rows of extent i have."""
    table, tally, rows, written = raw(context), raw(arrays), raw(extents), 0
    for index in range(len(sizes)):
        touched, _, _ = count_columns(table, tally, rows, starts[index], starts[index + 1])
        before = written
        for slot in range(touched):
            item = found[written] = tally.touched[slot]
            written += tally.counts[item] >= least[index]
            tally.counts[item] = 0
        sizes[index] = written - before
    return written
