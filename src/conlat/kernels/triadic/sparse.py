"""The sparse stage: counts the items of a node's rows, then branches or turns dense."""

from typing import Any

from conlat.kernels.jit import inline
from conlat.kernels.triadic.dense import can_reach_sizes
from conlat.kernels.triadic.rows import stamp_partners
from conlat.kernels.triadic.state import EXCLUDED, LIVE, MAX_TABLE, Request, Workspace

# An entry of `Workspace.touched` sorts by axis, rising count, the hash of its rows, and item.
_INNER, _COUNT, _HASH, _ITEM = 62, 44, 32, (1 << 32) - 1
_MOST_COUNTED, _HASHES = (1 << 18) - 1, (1 << 12) - 1


@inline
def count_items(space: Workspace, request: Request, node: Any) -> tuple[int, int, int, int]:
    """List the frequent items in `touched`, with their turns in `slots` and their `counts`.

    Returns how many there are, how many are outer, the cells of the live ones, and a full item or
    -1. If possible it is an excluded one, across from the fewer live items.
    """
    touched = 0
    for row in range(node.first, node.end):
        for at in range(space.bounds[2 * row], space.bounds[2 * row + 2]):
            item = space.touched[touched] = space.cells[at]
            is_new = space.counts[item] == 0
            touched += is_new
            space.counts[item] += 1
            space.hashes[item] = (space.hashes[item] * 67 & (is_new - 1)) + row
            space.slots[item] = space.cell_turns[at]
    kept = outer = live = live_outer = live_cells = 0
    full_outer = full_inner = -1
    for index in range(touched):
        item = space.touched[index]
        count, is_outer = space.counts[item], item < request.outer_items
        if count < request.min_support:
            space.counts[item], space.slots[item] = 0, EXCLUDED
            continue
        is_live = space.slots[item] == LIVE
        rank = min(count, _MOST_COUNTED) << _COUNT | (space.hashes[item] & _HASHES) << _HASH
        space.touched[kept] = (1 - is_outer) << _INNER | rank | item
        kept += 1
        outer += is_outer
        live += is_live
        live_outer += is_live & is_outer
        live_cells += count * is_live
        if count == node.support:
            if is_outer and (full_outer < 0 or not is_live):
                full_outer = item
            elif not is_outer and (full_inner < 0 or not is_live):
                full_inner = item
    node.live_outer, node.live_inner = live_outer, live - live_outer
    is_inner_better = full_outer < 0 or (full_inner >= 0 and live_outer < node.live_inner)
    return kept, outer, live_cells, full_inner if is_inner_better else full_outer


@inline
def flag_branches(space: Workspace, request: Request, node: Any, pivot: int) -> bool:
    """Flag in `breaks` a full item, if it is live, and its breakers; tell whether there is any."""
    flagged = space.breaks[pivot] = space.slots[pivot] == LIVE
    for row in range(node.first, node.end):
        vertex, half = stamp_partners(space, request, pivot, row)
        for at in range(space.bounds[half], space.bounds[half + 1]):
            item = space.cells[at]
            is_breaker = (space.stamps[item] != vertex) & (space.slots[item] == LIVE)
            space.breaks[item] |= is_breaker
            flagged |= is_breaker
    return flagged


@inline
def sort_touched(space: Workspace, count: int) -> None:
    """Shell's sort."""
    gap = count
    while gap > 1:
        gap = gap // 3 + 1 if gap > 8 else 1
        for index in range(gap, count):
            value, at = space.touched[index], index
            while at >= gap and space.touched[at - gap] > value:
                space.touched[at] = space.touched[at - gap]
                at -= gap
            space.touched[at] = value


@inline
def deliver_occurrences(space: Workspace, node: Any, kept: int, has_pivot: bool) -> None:
    """List a node's children, and for each the rows that hold its item."""
    place, end = node.first_child, node.end_occurrence
    for index in range(kept):
        item = space.touched[index] & _ITEM
        if space.breaks[item] != 0 if has_pivot else space.slots[item] == LIVE:
            space.children[place], space.slots[item] = item, place
            space.occurrence_ends[place] = end  # it reaches the end as the rows come in
            end += space.counts[item]
            place += 1
    node.end_child, node.end_occurrence = place, end
    for row in range(node.first, node.end):
        for at in range(space.bounds[2 * row], space.bounds[2 * row + 2]):
            turn = space.cell_turns[at] = space.slots[space.cells[at]]
            if EXCLUDED < turn < LIVE:
                space.occurrences[space.occurrence_ends[turn]] = row
                space.occurrence_ends[turn] += 1


@inline
def list_entries(space: Workspace, node: Any, kept: int, outer: int, words: int) -> None:
    """Make the kept items entries 1 to `kept`, noted in `slots`. Entry 0 is for Z."""
    inner, fulls = kept - outer, 0
    for index in range(kept):
        item, entry = space.touched[index] & _ITEM, index + 1
        key = words * (index * inner if index < outer else index - outer)
        space.tags[entry], space.turns[entry] = key << 32 | item, space.slots[item]
        space.slots[item], space.fulls[fulls] = entry, entry
        fulls += space.counts[item] == node.support
    for at in range((kept + 1) * words):
        space.bits[at] = 0
    for at in range(outer * inner * words):
        space.table[at] = 0
    node.words, node.own, node.fulls = words, 0, fulls


@inline
def enter_row(space: Workspace, request: Request, row: int, number: int, words: int) -> int:
    """Set a row's bit in its items' entries and in the table; return the pairs tried."""
    word, bit = number >> 6, 1 << (number & 63)
    first, middle, end = space.bounds[2 * row], space.bounds[2 * row + 1], space.bounds[2 * row + 2]
    space.bit_columns[number] = space.row_columns[row]
    space.bits[word] |= bit
    for at in range(first, end):
        space.bits[max(space.slots[space.cells[at]], 0) * words + word] |= bit
    pairs = (middle - first) * (end - middle)
    for at in range(first, middle) if middle - first < end - middle else range(middle, end):
        entry = space.slots[space.cells[at]]
        if entry == EXCLUDED:
            continue
        vertex, half = stamp_partners(space, request, space.cells[at], row)
        key = word + (space.tags[entry] >> 32)
        for other in range(space.bounds[half], space.bounds[half + 1]):
            item = space.cells[other]
            if space.slots[item] != EXCLUDED:
                shared = bit & -(space.stamps[item] == vertex)
                space.table[key + (space.tags[space.slots[item]] >> 32)] |= shared
    return pairs


@inline
def suits_dense(
    request: Request, node: Any, kept: int, outer: int, cells: int, live_cells: int
) -> bool:
    """Tell whether the table, and a node's children as bits, cost less than those as lists."""
    words = (node.support + 63) >> 6
    table = (outer + 1) * (kept - outer + 1) * words
    as_bits = table + (node.live_outer + node.live_inner) * kept * words
    as_lists = live_cells * (cells // node.support + 8)
    return table <= MAX_TABLE and as_bits <= request.words_per_cell * as_lists


@inline
def settle_sparse(space: Workspace, request: Request, node: Any) -> tuple[bool, int]:
    """List a node's children, or make it dense. Return whether it is a concept, and the work."""
    node.words, node.support = 0, node.end - node.first
    cells = space.bounds[2 * node.end] - space.bounds[2 * node.first]
    work = 6 * cells + 128 * node.support
    kept, outer, live_cells, pivot = count_items(space, request, node)
    has_children = live_cells > 0 and can_reach_sizes(request, node)
    if has_children and pivot >= 0:
        has_children = flag_branches(space, request, node, pivot)
    if has_children:
        sort_touched(space, kept)
        if suits_dense(request, node, kept, outer, cells, live_cells):
            words = (node.support + 63) >> 6
            list_entries(space, node, kept, outer, words)
            for number in range(node.support):
                work += enter_row(space, request, node.first + number, number, words)
            node.first, node.middle, node.end = 1, outer + 1, kept + 1
            work += outer * (kept - outer) * words // 4
        else:
            deliver_occurrences(space, node, kept, pivot >= 0)
    for index in range(kept):
        item = space.touched[index] & _ITEM
        space.counts[item] = space.breaks[item] = 0
    return pivot < 0 and node.support >= request.min_support, work
