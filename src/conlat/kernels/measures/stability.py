"""Bounds on the stability of concepts, from their covers or from the context alone.

A concept's *instability* is the chance that a random subset of its extent lies within a lower
cover. With Δ the least that a cover lacks, that is at least 2**-Δ, and it is kept in those units
because it is often far too small for a float.
"""

from typing import NamedTuple

from conlat.kernels.jit import inline, kernel
from conlat.kernels.measures.counting import Table, Tally, count_columns
from conlat.kernels.measures.gaps import (
    FRAME,
    Stack,
    chance_of_a_miss,
    half,
    keep_minimal,
    squeeze,
)
from conlat.kernels.simd import Buffer, expect_short_loops, raw

FAR = 64
"""A gap that is larger than the least by this much adds nothing that a float could show."""


class Estimates(NamedTuple):
    """For each concept, Δ and what is known of its stability. They start as for the bottom."""

    delta: Buffer
    """At first, the support."""
    low: Buffer
    high: Buffer
    """Bounds on the instability times 2**Δ; at first 0."""
    floor: Buffer
    """A lower bound on the stability that stays precise when it is tiny; at first 1."""


class Ranking(NamedTuple):
    """The columns that lack some of an extent, by rising gap, and each one's place in a frame."""

    columns: Buffer
    buckets: Buffer
    slots: Buffer


@inline
def _add_gap(out: Estimates, concept: int, size: int, halves: Buffer) -> None:
    """Count a gap as if it met no other. By Harris's inequality that overstates instability."""
    out.low[concept] = 1.0
    out.high[concept] += out.floor[concept] * half(halves, size - out.delta[concept])
    out.floor[concept] *= 1 - half(halves, size)


@kernel
def from_covers(covers: Buffer, supports: Buffer, halves: Buffer, out: Estimates) -> None:
    """Estimate every concept of a whole lattice."""
    for edge in range(len(covers)):
        lower, upper = covers[edge, 0], covers[edge, 1]
        out.delta[upper] = min(out.delta[upper], supports[upper] - supports[lower])
    for edge in range(len(covers)):
        lower, upper = covers[edge, 0], covers[edge, 1]
        _add_gap(out, upper, supports[upper] - supports[lower], halves)


@inline
def _rank(tally: Tally, ranking: Ranking, touched: int, support: int) -> tuple[int, int, int]:
    """Sort the columns by gap. Return the least gap, those with a gap, and those not `FAR`."""
    most = proper = 0
    for index in range(touched):
        item = tally.touched[proper] = tally.touched[index]
        count = tally.counts[item] = tally.counts[item] * (tally.counts[item] < support)
        most = max(most, count)
        proper += count > 0
    last, buckets = min(most, FAR), ranking.buckets
    for bucket in range(last + 2):
        buckets[bucket] = 0
    for index in range(proper):
        buckets[min(most - tally.counts[tally.touched[index]], last) + 1] += 1
    for bucket in range(last):
        buckets[bucket + 1] += buckets[bucket]
    near = buckets[last]
    for index in range(proper):
        bucket = min(most - tally.counts[tally.touched[index]], last)
        ranking.columns[buckets[bucket]] = tally.touched[index]
        buckets[bucket] += 1
    return support - most, proper, near


@inline
def _gaps_by_bits(
    table: Table, tally: Tally, ranking: Ranking, fresh: Buffer, count: int, words: int
) -> None:
    for word in range(words):
        row, mask = tally.places[word] * table.padded, tally.masks[word]
        for slot in range(count):
            fresh[slot * (words + 1) + 1 + word] = mask & ~table.bits[row + ranking.columns[slot]]


@inline
def _gaps_by_lists(
    table: Table, ranking: Ranking, fresh: Buffer, count: int, rows: Buffer, first: int, end: int
) -> None:
    words = (end - first + 63) >> 6
    for slot in range(count):
        gap = ranking.slots[ranking.columns[slot]] = slot * (words + 1) + 1
        for word in range(words - 1):
            fresh[gap + word] = -1
        fresh[gap + words - 1] = ~(-2 << ((end - first - 1) & 63))
    for index in range(end - first):
        row = rows[first + index]
        for at in range(table.starts[row], table.starts[row + 1]):
            place = ranking.slots[table.items[at]]
            if place:
                fresh[place + (index >> 6)] ^= 1 << (index & 63)
    for slot in range(count):
        ranking.slots[ranking.columns[slot]] = 0


@kernel
def from_context(
    context: Table,
    tally_arrays: Tally,
    ranking_arrays: Ranking,
    stack_arrays: Stack,
    starts: Buffer,
    extents: Buffer,
    effort: int,
    budget: int,
    out: Estimates,
) -> int:
    """Estimate concepts from their extents, spending up to `effort` on tightening each.

    Returns how many were done before the budget ran out.
    """
    expect_short_loops()
    table, tally, rows = raw(context), raw(tally_arrays), raw(extents)
    ranking, stack = raw(ranking_arrays), raw(stack_arrays)
    concept = work = 0
    while concept < len(starts) - 1 and work < budget:
        first, stop = starts[concept], starts[concept + 1]
        support = stop - first
        touched, words, cost = count_columns(table, tally, rows, first, stop)
        delta, proper, near = _rank(tally, ranking, touched, support)
        out.delta[concept] = delta
        if proper:
            stride = 1 + (words or (support + 63) >> 6)
            count = min(near, max(FRAME // stride, 1))
            for slot in range(count):
                stack.fresh[slot * stride] = support - tally.counts[ranking.columns[slot]]
            if words:
                _gaps_by_bits(table, tally, ranking, stack.fresh, count, words)
            else:
                _gaps_by_lists(table, ranking, stack.fresh, count, rows, first, stop)
            end, seen = keep_minimal(stack, count, stride, 0)
            work += count * (stride + end // stride)
            for gap in range(0, end, stride):
                _add_gap(out, concept, stack.heap[gap], stack.halves)
            rest = 0.0
            for slot in range(seen, proper):
                size = support - tally.counts[ranking.columns[slot]]
                _add_gap(out, concept, size, stack.halves)
                rest += half(stack.halves, size - delta)
            if effort and end > stride:
                end, stride = squeeze(stack, end, stride)
                low, high, spent = chance_of_a_miss(stack, end, stride, effort)
                out.high[concept] = min(out.high[concept], high + rest)
                out.low[concept] = min(max(low, 1.0), out.high[concept])
                work += spent
            for slot in range(proper):
                tally.counts[ranking.columns[slot]] = 0
        elif support and touched < table.width:
            _add_gap(out, concept, support, stack.halves)  # the only cover has no objects
        work += 2 * cost + 64
        concept += 1
    return concept
