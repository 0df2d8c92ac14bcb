"""Spots a child that the one before it would end, without building it.

Items with the same columns are neighbours, and skewed data has thousands of them. The earlier
sibling is excluded in the later one, which is barren if it is full there and has no breaker.
"""

from typing import Any

from conlat.kernels.jit import inline
from conlat.kernels.lists import holds
from conlat.kernels.triadic.dense import across
from conlat.kernels.triadic.rows import first_occurrence, stamp_partners, vertex_of
from conlat.kernels.triadic.state import Request, Workspace


@inline
def is_covered_dense(space: Workspace, node: Any, place: int) -> bool:
    words, own, earlier = node.words, space.children[place], space.children[place - 1]
    if (own < node.middle) != (earlier < node.middle):
        return False
    for word in range(words):
        if space.bits[own * words + word] & ~space.bits[earlier * words + word]:
            return False
    first, end = across(node, own)
    for entry in range(first, end):
        key, lacking = space.tags[entry] >> 32, 0
        for word in range(words):
            kept = space.bits[entry * words + word] & space.bits[own * words + word]
            kept &= space.table[key + (space.tags[own] >> 32) + word]
            lacking |= kept & ~space.table[key + (space.tags[earlier] >> 32) + word]
        if (lacking != 0) & (space.turns[entry] > place):
            return False
    return True


@inline
def is_covered_sparse(space: Workspace, request: Request, place: int) -> bool:
    graph, own, earlier = space.graph, space.children[place], space.children[place - 1]
    first, end = space.occurrence_ends[place - 1], space.occurrence_ends[place]
    shift = first - first_occurrence(space, place - 1)
    if shift != end - first or (own < request.outer_items) != (earlier < request.outer_items):
        return False
    for occurrence in range(first, end):
        row = space.occurrences[occurrence]
        if row != space.occurrences[occurrence - shift]:
            return False
        vertex, half = stamp_partners(space, request, own, row)
        other = vertex_of(graph, earlier, space.row_columns[row])
        start, stop = graph.partner_starts[other], graph.partner_starts[other + 1]
        for at in range(space.bounds[half], space.bounds[half + 1]):
            item = space.cells[at]
            is_live = (space.stamps[item] == vertex) & (space.cell_turns[at] > place)
            if is_live and not holds(graph.partners, start, stop, item):
                return False
    return True
