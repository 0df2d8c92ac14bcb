"""The Close-by-One tree that premises are sought in, with its shrinking rows.

A level's children add one attribute each, in rising order, and then only lower ones. So the walk
meets every set after all of its subsets.
"""

from typing import Any

from conlat.kernels.bits import has_bit, round_up
from conlat.kernels.jit import inline
from conlat.kernels.lists import append_bits
from conlat.kernels.rules.state import NO_WITNESS, Request, Workspace
from conlat.kernels.simd import (
    LANES,
    Buffer,
    load,
    or_lanes,
    popcount,
    splat,
    store,
    sum_lanes,
    to_bits,
    trailing_zeros,
    where,
)


@inline
def probe(space: Workspace, words: int, level: Any, attribute: int) -> tuple[int, int]:
    """Weigh a level's rows that hold an attribute, and count the `blocks` that they are in."""
    heap, rows, bit = space.heap, level.rows, 1 << (attribute & 63)
    column, weights = rows + (attribute >> 6) * level.stride, rows + words * level.stride
    total, blocks, at, height = splat(0), 0, 0, level.height
    while at < height:
        holds = load(heap, column + at) & bit != 0
        total += where(holds, load(heap, weights + at), 0)
        space.blocks[blocks] = at
        blocks += to_bits(holds) != 0
        at += LANES
    return sum_lanes(total), blocks


@inline
def close(space: Workspace, words: int, level: Any, attribute: int, blocks: int) -> int:
    """Intersect the probed rows into `closure`, and count what that adds to the level's intent."""
    heap, rows, stride, bit = space.heap, level.rows, level.stride, 1 << (attribute & 63)
    column, added, word = rows + (attribute >> 6) * stride, 0, 0
    while word < words:
        lacking, block = splat(0), 0
        given = heap[level.intent + word] | bit & -(word == attribute >> 6)
        while block < blocks:
            at = space.blocks[block]
            holds = load(heap, column + at) & bit != 0
            lacking |= where(holds, ~load(heap, rows + word * stride + at), 0)
            block += 1
            if words > 2 and to_bits(lacking | given == -1):
                break  # long rows are mostly sparse, so one of the first leaves nothing to gain
        common = space.closure[word] = ~or_lanes(lacking)
        added += popcount(common & ~heap[level.intent + word])
        word += 1
    return added


@inline
def keep(space: Workspace, level: Any, attribute: int, witness: int) -> None:
    """Hand a candidate down. It is not tried again before its witness, if any, is in the intent."""
    space.heap[level.kept], space.heap[level.kept + 1] = attribute, witness
    level.kept += 2


@inline
def inherit(space: Workspace, words: int, parent: Any, child: Any) -> bool:
    """List a child's candidates, and mark them in `fresh`. Tell whether any can be tried."""
    heap, written, any_open, word, at = space.heap, child.first, False, 0, parent.first
    while word < words:
        space.fresh[word] = 0
        word += 1
    while at < parent.kept:
        attribute, witness = heap[at], heap[at + 1]
        is_open = (witness < 0) | has_bit(space.closure, 0, max(witness, 0))
        may_open = is_open | (witness < child.attribute)
        is_live = (not has_bit(space.closure, 0, attribute)) & may_open
        heap[written], heap[written + 1] = attribute, NO_WITNESS if is_open else witness
        space.fresh[attribute >> 6] |= is_live << (attribute & 63)
        written += 2 * is_live
        any_open |= is_live & is_open
        at += 2
    child.kept, child.cursor, child.last = child.first, child.first, written
    return any_open


@inline
def cut(space: Workspace, words: int, parent: Any, child: Any, blocks: int) -> None:
    """Give a child the probed rows that hold a candidate; merge neighbours that agree on those."""
    heap, source, step, attribute = space.heap, parent.rows, parent.stride, child.attribute
    column, bit = source + (attribute >> 6) * step, 1 << (attribute & 63)
    rows, stride = round_up(child.last), (blocks + 1) * LANES
    count = 0
    for block in range(blocks):
        holders = to_bits(load(heap, column + space.blocks[block]) & bit != 0)
        while holders:
            row, last = source + space.blocks[block] + trailing_zeros(holders), rows + count - 1
            holders &= holders - 1
            live = difference = word = 0
            while word <= attribute >> 6:
                bits = heap[row + word * step]
                live |= bits & space.fresh[word]
                difference |= (bits ^ heap[last + word * stride]) & space.fresh[word]
                word += 1
            if live == 0:
                continue
            is_new = -((difference != 0) | (count == 0))
            count, last, word = count - is_new, last - is_new, 0
            while word < words:
                at = last + word * stride
                heap[at] = heap[row + word * step] & (heap[at] | is_new)
                word += 1
            at = last + words * stride
            heap[at] = heap[row + words * step] + (heap[at] & ~is_new)
    for word in range((attribute >> 6) + 1):
        store(heap, rows + word * stride + count, splat(0))
    child.rows, child.stride, child.height = rows, stride, round_up(count)
    child.end = rows + (words + 1) * stride


@inline
def descend(space: Workspace, words: int, depth: int, attribute: int, blocks: int) -> bool:
    """Make the next level for `closure`, unless it would have nothing to try."""
    parent, child = space.levels[depth], space.levels[depth + 1]
    if parent.kept == parent.first:
        return False
    child.attribute, child.intent, child.first = attribute, parent.end, parent.end + words
    if not inherit(space, words, parent, child):
        return False
    for word in range(words):
        space.heap[child.intent + word] = space.closure[word]
    cut(space, words, parent, child, blocks)
    child.node = -1
    return True


@inline
def heap_needed(level: Any, words: int) -> int:
    """Bound the heap that a level and its next child take."""
    return level.end + level.last - level.intent + (words + 1) * (level.height + LANES) + 2 * LANES


@inline
def has_room(arrays: Workspace, request: Request, depth: int) -> bool:
    """Tell whether every buffer holds what one more candidate may write."""
    tally = arrays.tally[0]
    return (
        heap_needed(arrays.levels[depth], request.words) <= len(arrays.heap)
        and tally.nodes + depth + 1 < len(arrays.nodes)
        and tally.gains + 2 * request.words + 1 < len(arrays.gains)
        and tally.found < len(arrays.supports)
        and max(tally.premise_items, tally.conclusion_items) + request.attributes
        < len(arrays.premise_items)
    )


@inline
def emit(space: Workspace, words: int, premise: Buffer, conclusion: Buffer, support: int) -> None:
    """Output a rule."""
    tally = space.tally[0]
    premise_end, conclusion_end = tally.premise_items, tally.conclusion_items
    for word in range(words):
        premise_end = append_bits(premise[word], 64 * word, space.premise_items, premise_end)
        conclusion_end = append_bits(
            conclusion[word], 64 * word, space.conclusion_items, conclusion_end
        )
    space.supports[tally.found] = support
    space.premise_sizes[tally.found] = premise_end - tally.premise_items
    space.conclusion_sizes[tally.found] = conclusion_end - tally.conclusion_items
    tally.premise_items, tally.conclusion_items = premise_end, conclusion_end
    tally.found += 1
