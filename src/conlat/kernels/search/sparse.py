"""The sparse stage: a row is a sorted list, and each child has the list of its rows."""

from typing import Any

import numpy as np

from conlat.kernels.jit import inline
from conlat.kernels.lists import append_bits
from conlat.kernels.search.merging import are_alike, gather_merged, merge_lists
from conlat.kernels.search.state import (
    EXCLUDED,
    INTENT,
    ITEMS_PER_VECTOR,
    LIVE,
    MAX_DENSE,
    SETS_PER_NODE,
    Request,
    Workspace,
)
from conlat.kernels.simd import (
    LANES,
    load,
    popcount,
    splat,
    store,
    store_chosen,
    to_bits,
    trailing_zeros,
)


@inline
def suits_dense(attributes: int, crosses: int, rows: int) -> bool:
    """Tell whether rows are better held as bits than as lists."""
    return attributes <= 128 or (attributes <= MAX_DENSE and 10 * crosses >= attributes * rows)


@inline
def first_lanes(count: int) -> int:
    return ~(-1 << min(count, ITEMS_PER_VECTOR))


@inline
def gather_rows(space: Workspace, first: int, end: int) -> tuple[int, int]:
    """Lay some rows end to end in `flat_items`; return their support and their length.

    Later passes are then one loop each, with no branch to mispredict at the end of every row.
    """
    support = length = 0
    for place in range(first, end):
        row = space.occurrences[place]
        at, stop = space.row_starts[row], space.row_starts[row + 1]
        weight = space.row_weights[row]
        support += weight
        space.selected[place - first] = weight
        written, owner = length, splat(np.int32(place - first))
        length += stop - at
        while True:
            store(space.flat_items, written, load(space.items, at))
            store(space.flat_rows, written, owner)
            store(space.flat_values, written, splat(weight))
            at, written = at + ITEMS_PER_VECTOR, written + ITEMS_PER_VECTOR
            if at >= stop:
                break
    return support, length


@inline
def count_items(space: Workspace, length: int, least: int) -> int:
    """Weigh the gathered items; list in `touched`, and count, those that reach `least`."""
    for at in range(length):
        item = space.flat_items[at]
        before = space.counts[item]
        after = space.counts[item] = before + space.flat_values[at]
        space.flat_values[at] = (before - least) & ~(after - least)  # negative as it gets there
    frequent = 0
    for at in range(0, length, ITEMS_PER_VECTOR):
        chosen = to_bits(load(space.flat_values, at) < 0) & first_lanes(length - at)
        store_chosen(space.touched, frequent, load(space.flat_items, at), chosen)
        frequent += popcount(chosen)
    return frequent


@inline
def add_lone_items(space: Workspace, first: int, end: int, attribute: int, touched: int) -> int:
    """Add to `touched` the items that matter although just one object has them.

    They can lead only to that object's own concept. If its row ends in an excluded item, the
    concept belongs to another subtree, and that one item is enough to show it.
    """
    for place in range(first, end):
        row = space.occurrences[place]
        start, at = space.row_starts[row], space.row_starts[row + 1] - 1
        if at >= start and space.items[at] > attribute:
            start = at
        while at >= start:
            item = space.touched[touched] = space.items[at]
            touched += space.counts[item] == 1
            at -= 1
    return touched


@inline
def split_off_closure(space: Workspace, node: Any, attribute: int, touched: int) -> tuple[int, int]:
    """Move from `touched` to the intent the items that every row has.

    Returns how many items are left, or -1 if the node is not canonical, and the lowest of them.
    """
    size, kept, lowest = node.size, 0, attribute
    for index in range(touched):
        item = space.touched[index]
        if space.counts[item] < node.support:
            space.touched[kept] = item
            kept, lowest = kept + 1, min(lowest, item)
        elif item > attribute or space.forbidden[item]:
            return -1, attribute
        else:
            space.intent[size] = item
            size += 1
    node.size = size
    return kept, lowest


@inline
def sort_items(space: Workspace, kept: int, attributes: int) -> None:
    """Sort `touched` through two levels of bits, in time that barely depends on `attributes`."""
    summary = attributes // 64 + 1
    for index in range(kept):
        item = space.touched[index]
        space.marks[item >> 6] |= 1 << (item & 63)
        space.marks[summary + (item >> 12)] |= 1 << ((item >> 6) & 63)
    written = 0
    for block in range(attributes // 4096 + 1):
        words, space.marks[summary + block] = space.marks[summary + block], 0
        while words:
            word = block * 64 + trailing_zeros(words)
            written = append_bits(space.marks[word], word * 64, space.touched, written)
            space.marks[word] = 0
            words &= words - 1


@inline
def drop_items(space: Workspace, length: int) -> int:
    """Keep only the gathered items that have a slot, clear `counts`, and return the new length."""
    for at in range(length):
        item = space.flat_items[at]
        space.flat_values[at], space.counts[item] = space.slots[item], 0
    written = 0
    for at in range(0, length, ITEMS_PER_VECTOR):
        chosen = to_bits(load(space.flat_values, at) != 0) & first_lanes(length - at)
        store_chosen(space.flat_items, written, load(space.flat_items, at), chosen)
        store_chosen(space.flat_rows, written, load(space.flat_rows, at), chosen)
        written += popcount(chosen)
    return written


@inline
def make_dense(
    space: Workspace, depth: int, rows: int, length: int, attribute: int, kept: int
) -> None:
    """Begin the dense stage: name the kept items, and write and select the rows as bits."""
    live = splat(0)
    for slot in range(kept):
        item = space.names[slot] = space.touched[slot]
        is_live = (item < attribute) & (space.forbidden[item] == 0)
        live |= load(space.only, (slot + 1) * LANES * is_live)
    for row in range(rows):
        store(space.masks, row * LANES, splat(0))
        space.mask_weights[row], space.selected[row] = space.selected[row], row
    mask, previous = splat(0), -1
    for at in range(length):
        row = space.flat_rows[at]
        mask = mask & -(row == previous) | load(
            space.only, space.slots[space.flat_items[at]] * LANES
        )
        store(space.masks, row * LANES, mask)
        previous = row
    sets = depth * SETS_PER_NODE
    store(space.sets, sets + INTENT, splat(0))
    store(space.sets, sets + LIVE, live)
    # Under `Request.root_words` the rows still hold the closure, which may not count as excluded.
    store(space.sets, sets + EXCLUDED, ~live & -(depth > 1))
    node = space.nodes[depth]
    node.words, node.first_row = max((kept + 63) >> 6, 1), 0


@inline
def copy_rows(space: Workspace, node: Any, length: int, attribute: int) -> None:
    """Give a node the gathered rows that have a live item, with neighbours merged."""
    row, at = node.first_row, 0
    space.flat_rows[length] = -1
    while at < length:
        source, is_live = space.flat_rows[at], space.flat_items[at] < attribute
        start = written = space.row_starts[row]
        run = ITEMS_PER_VECTOR
        while run == ITEMS_PER_VECTOR:
            store(space.items, written, load(space.flat_items, at))
            run = trailing_zeros(~to_bits(load(space.flat_rows, at) == source))
            at, written = at + run, written + run
        if not is_live:
            continue
        merged = -1
        if row > node.first_row:
            merged = merge_lists(
                space.items,
                space.row_starts[row - 1],
                start,
                space.items,
                start,
                written,
                attribute,
            )
        if merged >= 0:
            space.row_starts[row] = merged
            space.row_weights[row - 1] += space.selected[source]
        else:
            space.row_weights[row] = space.selected[source]
            row += 1
            space.row_starts[row] = written
    node.end_row = row


@inline
def deliver_occurrences(space: Workspace, node: Any, attribute: int, kept: int) -> None:
    """List a node's children, and for each the rows that hold its attribute."""
    for at in range(space.row_starts[node.first_row], space.row_starts[node.end_row]):
        space.counts[space.items[at]] += 1
    child, end = node.first_child, node.end_occurrence
    for index in range(kept):
        item = space.touched[index]
        if item < attribute and space.forbidden[item] == 0:
            space.children[child], space.slots[item] = item, end
            end += space.counts[item]
            space.occurrence_ends[child] = end
            child += 1
        else:
            space.slots[item] = -1
        space.counts[item] = 0
    node.end_child, node.end_occurrence = child, end
    for row in range(node.first_row, node.end_row):
        at, stop = space.row_starts[row], space.row_starts[row + 1]
        while at < stop and space.items[at] < attribute:
            place = space.slots[space.items[at]]
            if place >= 0:
                space.occurrences[place] = row
                space.slots[space.items[at]] = place + 1
            at += 1


@inline
def open_sparse(space: Workspace, request: Request, depth: int, place: int) -> tuple[int, int]:
    """Begin the child at `place` of a sparse node.

    Returns its number of rows, or 0 if it is no new concept, and the work done.
    """
    parent, node = space.nodes[depth], space.nodes[depth + 1]
    attribute = space.children[place]
    first, end = space.occurrence_ends[place - 1], space.occurrence_ends[place]
    rows = end - first
    if rows == 0:
        return 0, 1
    if rows == 1 and space.items[space.row_starts[space.occurrences[first] + 1] - 1] > attribute:
        return 0, 1
    if depth and are_alike(space, first, end):
        support, length, rows, skimmed = gather_merged(space, first, end, attribute)
    else:
        (support, length), skimmed = gather_rows(space, first, end), 0
    if support < request.min_support:
        return 0, length + skimmed
    is_merged = rows < end - first
    touched = count_items(space, length, max(request.min_support, 2 - is_merged))
    if request.min_support == 1 and not is_merged:
        touched = add_lone_items(space, first, end, attribute, touched)
    node.size, node.support, node.words = parent.size, support, 0
    node.first_row = node.end_row = parent.end_row
    node.end_occurrence = parent.end_occurrence
    kept, lowest = split_off_closure(space, node, attribute, touched)
    if request.root_words:
        node.size, kept = 0, request.attributes
        for item in range(kept):
            space.touched[item] = item
    elif lowest == attribute or node.size >= request.max_size:
        for at in range(length):
            space.counts[space.flat_items[at]] = 0
        return rows * (kept >= 0), 2 * length + skimmed
    else:
        sort_items(space, kept, request.attributes)
    for index in range(kept):
        space.slots[space.touched[index]] = index + 1
    remaining = drop_items(space, length)
    # Dense nodes never renumber. The root's subtree gains most by that, so it needs fuller rows.
    if request.root_words or suits_dense(kept, remaining * (8 if depth else 1), rows):
        make_dense(space, depth + 1, rows, remaining, attribute, kept)
    else:
        copy_rows(space, node, remaining, attribute)
        deliver_occurrences(space, node, attribute, kept)
        if node.size + node.end_child - node.first_child < request.min_size:
            node.end_child = node.first_child
    for index in range(kept):
        space.slots[space.touched[index]] = 0
    return rows, 3 * (length + remaining) + skimmed
