"""Finds the sets that are intersections of others."""

from conlat.kernels.jit import inline, kernel
from conlat.kernels.lists import holds
from conlat.kernels.simd import Buffer, raw


@kernel
def sign(starts: Buffer, items: Buffer, signatures: Buffer) -> None:
    """Fold each list into one word, so that a superset's word holds its subset's."""
    source = raw(items)
    for index in range(len(signatures)):
        word = 0
        for at in range(starts[index], starts[index + 1]):
            word |= 1 << (source[at] & 63)
        signatures[index] = word


@inline
def is_subset(items: Buffer, at: int, end: int, other: int, stop: int) -> bool:
    """Tell whether one sorted list lies in another."""
    if stop - other > 16 * (end - at):
        while at < end and holds(items, other, stop, items[at]):
            at += 1
        return at == end
    while at < end and end - at <= stop - other and items[other] <= items[at]:
        at += items[other] == items[at]
        other += 1
    return at == end


@inline
def narrow(items: Buffer, start: int, end: int, common: Buffer, size: int) -> int:
    """Intersect ``common[:size]`` with a sorted list, or copy that if size is -1; give the size."""
    if size < 0:
        for at in range(start, end):
            common[at - start] = items[at]
        return end - start
    kept = 0
    for at in range(size):
        item = common[kept] = common[at]
        kept += holds(items, start, end, item)
    return kept


@kernel
def find_meets(
    starts: Buffer,
    items: Buffer,
    holder_starts: Buffer,
    holders: Buffer,
    larger_ends: Buffer,
    signatures: Buffer,
    first: int,
    budget: int,
    common: Buffer,
    is_reducible: Buffer,
    counts: Buffer,
    witnesses: Buffer,
) -> tuple[int, int]:
    """Intersect the proper supersets of each set from `first` on; return where it stopped.

    Sets are distinct and fall in size; those before ``larger_ends[i]`` are larger than set i.
    A set's *witnesses* are irreducible supersets that suffice to give
    that intersection. Also returns how many witnesses were written.
    """
    source, holder, signature = raw(items), raw(holders), raw(signatures)
    count, width, written, work = len(signatures), len(holder_starts) - 1, 0, 0
    for own in range(first, count):
        if work > budget or written + count > len(witnesses):
            return own, written
        start, end, larger = starts[own], starts[own + 1], larger_ends[own]
        low, high = 0, count + 1
        for at in range(start, end):
            item = source[at]
            if holder_starts[item + 1] - holder_starts[item] < high - low:
                low, high = holder_starts[item], holder_starts[item + 1]
        # Only a superset can hold the rarest item and be larger; the smallest are tried first.
        place, size, before, mine = low, -1, written, signature[own]
        if start == end:
            place = larger
        else:
            while place < high:
                middle = (place + high) >> 1
                place, high = (middle + 1, high) if holder[middle] < larger else (place, middle)
        work += end - start + place - low
        while place > low and size != end - start:
            place -= 1
            other = holder[place] if start < end else place
            if mine & ~signature[other] or is_reducible[other]:
                continue
            work += end - start
            if is_subset(source, start, end, starts[other], starts[other + 1]):
                narrowed = narrow(source, starts[other], starts[other + 1], common, size)
                witnesses[written] = other
                written += narrowed != size
                size = narrowed
                work += size
        is_reducible[own] = end - start == (width if size < 0 else size)
        counts[own] = written - before
    return count, written
