"""The chance that a random set of objects misses one of some *gaps* altogether.

A gap is what a lower cover lacks of an extent. It is stored as its size and then its words of bits,
`stride` numbers in all. With the gaps D1, D2, ... the chance is

    sum over j of 2**-|Dj| * (1 - the chance for D1 - Dj, ..., D(j-1) - Dj),

by the first gap that is missed. Unfolded, that is a signed sum over a tree. A term that is too
small to matter, or that there is no time for, widens the bounds instead.
"""

from typing import NamedTuple

import numpy as np

from conlat.kernels.bits import set_bit
from conlat.kernels.jit import inline
from conlat.kernels.simd import Buffer, popcount

MOST_GAPS = 2048
FRAME = 1 << 20
"""The most numbers in one family of gaps."""
_HEAP = 4 * FRAME
_NEGLIGIBLE = 2.0**-54
_DEPTH = 64
"""Each level at least halves a term, so none this deep matters."""
_LAST_HALF = 1075
HALVES = np.ldexp(1.0, -np.arange(_LAST_HALF + 1))
"""2**-i, down to 0."""


class Stack(NamedTuple):
    """Families of gaps: a new one in `fresh`, and one in `heap` for each open node of the tree."""

    fresh: Buffer
    heap: Buffer
    keys: Buffer
    shared: Buffer
    firsts: Buffer
    nexts: Buffer
    weights: Buffer
    halves: Buffer


def allocate_stack(words: int) -> Stack:
    """Make room for gaps of up to `words` words."""
    frame = max(FRAME, words + 1)
    sizes = frame, _HEAP + 2 * frame, frame // 2 + 1, words + 1, _DEPTH, _DEPTH
    fresh, heap, keys, shared, firsts, nexts = (np.empty(size, np.int64) for size in sizes)
    return Stack(fresh, heap, keys, shared, firsts, nexts, np.empty(_DEPTH), HALVES)


@inline
def half(halves: Buffer, times: int) -> float:
    return halves[min(times, _LAST_HALF)]


@inline
def keep_minimal(stack: Stack, count: int, stride: int, first: int) -> tuple[int, int]:
    """Copy to ``heap[first:]``, by rising size, the fresh gaps that hold no other.

    Returns where they end, and how many it looked at before `MOST_GAPS` were kept.
    """
    fresh, heap, keys = stack.fresh, stack.heap, stack.keys
    for index in range(count):
        key, place = fresh[index * stride] << 32 | index * stride, index
        while place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
    end, seen = first, 0
    while seen < count and end < first + MOST_GAPS * stride:
        gap, other, word = keys[seen] & 0xFFFFFFFF, first, 0
        while other < end and word < stride:
            word = 1
            while word < stride and heap[other + word] & ~fresh[gap + word] == 0:
                word += 1
            other += stride
        if word < stride:
            for word in range(stride):
                heap[end + word] = fresh[gap + word]
            end += stride
        seen += 1
    return end, seen


@inline
def squeeze(stack: Stack, end: int, stride: int) -> tuple[int, int]:
    """Renumber the objects of the gaps in ``heap[:end]`` without holes; return end and stride."""
    heap, fresh, objects = stack.heap, stack.fresh, 0
    for word in range(1, stride):
        union = 0
        for gap in range(0, end, stride):
            union |= heap[gap + word]
        stack.shared[word] = union
        objects += popcount(union)
    narrow, written = 1 + ((objects + 63) >> 6), 0
    if narrow == stride:
        return end, stride
    for gap in range(0, end, stride):
        for word in range(narrow):
            fresh[written + word] = 0
        fresh[written], before = heap[gap], 0
        for word in range(1, stride):
            bits, union = heap[gap + word], stack.shared[word]
            while bits:
                place = before + popcount(union & ~bits & (bits - 1))
                set_bit(fresh, written + 1, place)
                bits &= bits - 1
            before += popcount(union)
        written += narrow
    for at in range(written):
        heap[at] = fresh[at]
    return written, narrow


@inline
def _open(stack: Stack, depth: int, end: int, stride: int, weight: float, shift: int) -> float:
    """Open a node. Gaps that meet no other are independent of them: return their terms at once."""
    heap, first, total = stack.heap, stack.firsts[depth], 0.0
    for word in range(1, stride):
        once = twice = 0
        for gap in range(first, end, stride):
            twice |= once & heap[gap + word]
            once |= heap[gap + word]
        stack.shared[word] = twice
    kept = first
    for gap in range(first, end, stride):
        size, overlap = heap[gap], 0
        for word in range(1, stride):
            overlap |= heap[gap + word] & stack.shared[word]
            heap[kept + word] = heap[gap + word]
        heap[kept] = size
        if overlap:
            kept += stride
        else:
            total += weight * half(stack.halves, size - shift)
            weight *= 1 - half(stack.halves, size)
    stack.firsts[depth + 1], stack.nexts[depth], stack.weights[depth] = kept, first, weight
    return total


@inline
def _without(stack: Stack, first: int, gap: int, stride: int, weight: float) -> tuple[int, float]:
    """Make fresh the gaps before one, less its objects. Return how many, and the terms dropped."""
    written, count, dropped = 0, 0, 0.0
    for other in range(first, gap, stride):
        size = 0
        for word in range(1, stride):
            bits = stack.fresh[written + word] = stack.heap[other + word] & ~stack.heap[gap + word]
            size += popcount(bits)
        stack.fresh[written], term = size, weight * half(stack.halves, size)
        if abs(term) < _NEGLIGIBLE:
            dropped += term
        else:
            written += stride
            count += 1
    return count, dropped


@inline
def chance_of_a_miss(stack: Stack, end: int, stride: int, effort: int) -> tuple[float, float, int]:
    """Bound the chance for the minimal gaps in ``heap[:end]``, in units of the first one's.

    Returns the two bounds and the work done, which stops soon after `effort`.
    """
    shift, stack.firsts[0] = stack.heap[0], 0
    total, less, more = _open(stack, 0, end, stride, 1.0, shift), 0.0, 0.0
    depth = work = 0
    while depth >= 0:
        first, gap, end = stack.firsts[depth], stack.nexts[depth], stack.firsts[depth + 1]
        if gap == end:
            depth -= 1
            continue
        stack.nexts[depth] += stride
        term = stack.weights[depth] * half(stack.halves, stack.heap[gap] - (0 if depth else shift))
        if gap == first:
            total += term
            continue
        doubt = term
        if abs(term) >= _NEGLIGIBLE and work < effort and end < _HEAP:
            count, doubt = _without(stack, first, gap, stride, -term)
            child_end, _ = keep_minimal(stack, count, stride, end)
            work += 32 + 4 * (gap - first) + count * (count // 4 + (child_end - end) // 2)
            depth += 1
            total += term + _open(stack, depth, child_end, stride, -term, 0)
        less += min(doubt, 0.0)
        more += max(doubt, 0.0)
    return total + less, total + more, work
