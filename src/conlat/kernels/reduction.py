"""Finds the sets that are intersections of others."""

from typing import Any, NamedTuple

from conlat.kernels.bits import has_bit
from conlat.kernels.jit import inline, kernel
from conlat.kernels.lists import holds
from conlat.kernels.order import is_subset
from conlat.kernels.simd import Buffer, popcount, raw


class Family(NamedTuple):
    """Distinct sorted sets of falling size, and for each item the sets that hold it."""

    starts: Buffer
    items: Buffer
    holder_starts: Buffer
    holders: Buffer
    larger_ends: Buffer
    """The sets before this one are larger."""
    signatures: Buffer
    bits: Buffer
    """The first `long` sets again, as `words` words each."""
    long: int
    words: int


@inline
def lies_in(sets: Any, own: int, other: int) -> bool:
    at, end = sets.starts[own], sets.starts[own + 1]
    if other >= sets.long:
        return is_subset(sets.items, at, end, sets.starts[other], sets.starts[other + 1])
    if own < sets.long and sets.words < end - at:
        word, mine, theirs = 0, own * sets.words, other * sets.words
        while word < sets.words and sets.bits[mine + word] & ~sets.bits[theirs + word] == 0:
            word += 1
        return word == sets.words
    while at < end and has_bit(sets.bits, other * sets.words, sets.items[at]):
        at += 1
    return at == end


@inline
def narrow(sets: Any, first: int, other: int, common: Buffer, size: int, is_new: bool) -> int:
    """Intersect `common` with a set, and return its size. It begins as set `first`, in its form."""
    kept = 0
    if first < sets.long:
        if is_new:
            for word in range(sets.words):
                common[word] = sets.bits[first * sets.words + word]
        for word in range(sets.words):
            common[word] &= sets.bits[other * sets.words + word]
            kept += popcount(common[word])
        return kept
    for at in range(size):
        item = common[kept] = sets.items[sets.starts[first] + at] if is_new else common[at]
        if other < sets.long:
            kept += has_bit(sets.bits, other * sets.words, item)
        else:
            kept += holds(sets.items, sets.starts[other], sets.starts[other + 1], item)
    return kept


@inline
def candidates(sets: Any, own: int) -> tuple[int, int]:
    """Return the range of `holders` that are larger than a set and have its rarest item."""
    low, high = 0, 1 << 62
    for at in range(sets.starts[own], sets.starts[own + 1]):
        start, end = sets.holder_starts[sets.items[at]], sets.holder_starts[sets.items[at] + 1]
        if end - start < high - low:
            low, high = start, end
    place, size = low, high - low
    while size > 1:
        half = size >> 1
        place += half * (sets.holders[place + half - 1] < sets.larger_ends[own])
        size -= half
    return low, place


@kernel
def find_meets(
    family: Family,
    first: int,
    budget: int,
    scratch: Buffer,
    is_reducible: Buffer,
    counts: Buffer,
    witnesses: Buffer,
) -> tuple[int, int]:
    """Intersect the proper supersets of each set from `first` on, the smallest first.

    A set's *witnesses* are irreducible supersets that suffice to give that intersection. Returns
    where it stopped, and how many witnesses it wrote.
    """
    sets, common = raw(family), raw(scratch)
    count, width, written, work = len(counts), len(family.holder_starts) - 1, 0, 0
    for own in range(first, count):
        if work > budget or written + count > len(witnesses):
            return own, written
        length, size, before = sets.starts[own + 1] - sets.starts[own], width, written
        low, place = 0, sets.larger_ends[own]
        if length and place:
            low, place = candidates(sets, own)
        work += length + place - low
        mine = sets.signatures[own]
        while place > low and size > length:
            place -= 1
            other = sets.holders[place] if length else place
            if mine & ~sets.signatures[other] or is_reducible[other]:
                continue
            work += length
            if lies_in(sets, own, other):
                narrowed = sets.starts[other + 1] - sets.starts[other]
                if written > before:
                    is_new = written == before + 1
                    narrowed = narrow(sets, witnesses[before], other, common, size, is_new)
                    work += min(size, 4 * sets.words)
                witnesses[written] = other
                written += narrowed < size
                size = narrowed
        is_reducible[own], counts[own] = size == length, written - before
    return count, written
