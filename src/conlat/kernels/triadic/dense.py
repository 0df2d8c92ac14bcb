"""The dense stage: an entry is an item with its columns as bits, and a table has each pair's."""

from typing import Any

from conlat.kernels.jit import inline
from conlat.kernels.simd import popcount
from conlat.kernels.triadic.state import EXCLUDED, LIVE, Request, Workspace

_ITEM = 0xFFFFFFFF


@inline
def choose(space: Workspace, request: Request, node: Any, item: int) -> None:
    space.chosen[node.size] = item
    node.size += 1
    node.outer_size += item < request.outer_items


@inline
def can_reach_sizes(request: Request, node: Any) -> bool:
    return (node.outer_size + node.live_outer >= request.min_outer) & (
        node.size - node.outer_size + node.live_inner >= request.min_inner
    )


@inline
def narrow_entries(
    space: Workspace, request: Request, node: Any, place: int, first: int, end: int, words: int
) -> int:
    """Append its parent's entries of one axis to a node, and return how many are live."""
    own, least, support = node.own, request.min_support, node.support
    key, is_across = space.tags[own] >> 32, (own < first) | (own >= end)
    written, fulls, live = node.end, node.fulls, 0
    for entry in range(first, end):
        tag, is_live, count = space.tags[entry], space.turns[entry] > place, 0
        for word in range(words):
            kept = space.bits[entry * words + word] & space.bits[own * words + word]
            if is_across:
                kept &= space.table[key + (tag >> 32) + word]
            space.bits[written * words + word] = kept
            count += popcount(kept)
        count &= -(entry != own)
        space.tags[written], space.turns[written] = tag, LIVE if is_live else EXCLUDED
        space.fulls[fulls] = written
        fulls += count == support
        live += is_live & (count >= least)
        written += count >= least
    node.end, node.fulls = written, fulls
    return live


@inline
def open_dense(
    space: Workspace, request: Request, parent: Any, node: Any, place: int, words: int
) -> None:
    """Begin the child at `place` of a dense node."""
    own, support = space.children[place], 0
    for word in range(words):
        support += popcount(space.bits[own * words + word])
    choose(space, request, node, space.tags[own] & _ITEM)
    node.words, node.own, node.support, node.fulls = words, own, support, 0
    first, middle, end = parent.first, parent.middle, parent.end
    node.first = node.end = end
    node.live_outer = narrow_entries(space, request, node, place, first, middle, words)
    node.middle = node.end
    node.live_inner = narrow_entries(space, request, node, place, middle, end, words)


@inline
def across(node: Any, entry: int) -> tuple[int, int]:
    """Return the span of the entries on the other axis."""
    return (node.middle, node.end) if entry < node.middle else (node.first, node.middle)


@inline
def is_breaker(space: Workspace, entry: int, key: int, words: int) -> bool:
    lacking = 0
    for word in range(words):
        shared = space.table[key + (space.tags[entry] >> 32) + word]
        lacking |= space.bits[entry * words + word] & ~shared
    return (lacking != 0) & (space.turns[entry] != EXCLUDED)


@inline
def absorb(space: Workspace, request: Request, node: Any, full: int, words: int) -> None:
    """Choose a full item that has no breaker. Only excluded items can lose columns by that."""
    choose(space, request, node, space.tags[full] & _ITEM)
    key, (first, end) = space.tags[full] >> 32, across(node, full)
    for entry in range(first, end):
        for word in range(words):
            space.bits[entry * words + word] &= space.table[key + (space.tags[entry] >> 32) + word]
    space.turns[full] = EXCLUDED
    for word in range(words):
        space.bits[full * words + word] = 0


@inline
def best_pivot(space: Workspace, node: Any, words: int) -> int:
    """Return the entry that is still full and gives the fewest children, or -1."""
    pivot, fewest = -1, LIVE
    for index in range(node.fulls):
        full, lacking = space.fulls[index], 0
        for word in range(words):
            lacking |= space.bits[full * words + word] ^ space.bits[node.own * words + word]
        children = space.breakers[index] + (space.turns[full] != EXCLUDED)
        if (lacking == 0) & (children < fewest):
            pivot, fewest = full, children
    return pivot


@inline
def list_children(space: Workspace, node: Any, pivot: int, words: int) -> None:
    """Branch on every live item or, given a pivot, on it and its breakers."""
    first, end, key, place = node.first, node.end, 0, node.first_child
    if pivot >= 0:
        key, (first, end) = space.tags[pivot] >> 32, across(node, pivot)
    for entry in range(first, end):
        turn = space.turns[entry]
        is_child = turn != EXCLUDED if pivot < 0 else is_breaker(space, entry, key, words)
        space.children[place], space.turns[entry] = entry, place if is_child else turn
        place += is_child
    if pivot >= 0 and space.turns[pivot] != EXCLUDED:
        space.children[place], space.turns[pivot] = pivot, place
        place += 1
    node.end_child = place


@inline
def settle_dense(space: Workspace, request: Request, node: Any, words: int) -> tuple[bool, int]:
    """Close a node and list its children. Return whether it is a concept, and the entries read."""
    read = node.end - node.first
    if not can_reach_sizes(request, node):
        return False, read
    for index in range(node.fulls):
        full, breakers = space.fulls[index], 0
        key, (first, end) = space.tags[full] >> 32, across(node, full)
        for entry in range(first, end):
            breakers += is_breaker(space, entry, key, words)
        read += end - first
        if (breakers == 0) & (space.turns[full] == EXCLUDED):
            return False, read
        space.breakers[index] = breakers
    for index in range(node.fulls):
        if space.breakers[index] == 0:
            absorb(space, request, node, space.fulls[index], words)
    pivot = best_pivot(space, node, words)
    if node.live_outer + node.live_inner:
        list_children(space, node, pivot, words)
    return pivot < 0, read
