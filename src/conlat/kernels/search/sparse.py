"""The sparse stage: a row is a sorted list, and each child has the list of its rows."""

from typing import Any

from conlat.kernels.jit import inline
from conlat.kernels.lists import append_bits
from conlat.kernels.search.state import (
    EXCLUDED,
    INTENT,
    LIVE,
    MAX_DENSE,
    SETS_PER_NODE,
    Request,
    Workspace,
)
from conlat.kernels.simd import LANES, load, splat, store, trailing_zeros


@inline
def suits_dense(attributes: int, crosses: int, rows: int) -> bool:
    """Tell whether rows are better held as bits than as lists."""
    return attributes <= 128 or (attributes <= MAX_DENSE and 10 * crosses >= attributes * rows)


@inline
def count_items(space: Workspace, first: int, end: int) -> tuple[int, int, int]:
    """Weigh the items of some rows; return the support, the items touched and the items read."""
    support = touched = read = 0
    for place in range(first, end):
        row = space.occurrences[place]
        weight, at, stop = space.row_weights[row], space.row_starts[row], space.row_starts[row + 1]
        support += weight
        read += stop - at
        while at < stop:
            item = space.items[at]
            space.touched[touched] = item
            touched += space.counts[item] == 0
            space.counts[item] += weight
            at += 1
    return support, touched, read


@inline
def spare_lone_items(space: Workspace, first: int, end: int, attribute: int) -> None:
    """Flag in `slots` the items that matter even if only one object has them.

    They can lead only to that object's own concept. If its row ends in an excluded item, the
    concept belongs to another subtree, and that one item is enough to show it.
    """
    for place in range(first, end):
        row = space.occurrences[place]
        start, at = space.row_starts[row], space.row_starts[row + 1] - 1
        if at >= start and space.items[at] > attribute:
            start = at
        while at >= start:
            space.slots[space.items[at]] = 1
            at -= 1


@inline
def sift_items(
    space: Workspace, request: Request, node: Any, attribute: int, touched: int
) -> tuple[bool, int, int]:
    """Move the closure to the intent, and leave in `touched`, sorted, the items that still matter.

    Clears `counts` and `slots`. Returns whether the node is canonical, how many items are left,
    and their total count.
    """
    canonical, size, crosses = True, node.size, 0
    least, summary = max(request.min_support, 2), request.attributes // 64 + 1
    for index in range(touched):
        item = space.touched[index]
        count = space.counts[item]
        keep = (count >= least) | (space.slots[item] != 0)
        space.counts[item] = space.slots[item] = 0
        if count == node.support:
            canonical &= item <= attribute and space.forbidden[item] == 0
            space.intent[size] = item
            size += 1
        else:
            # Two levels of bits sort the items in time that barely depends on how many exist.
            space.marks[item >> 6] |= keep << (item & 63)
            space.marks[summary + (item >> 12)] |= keep << ((item >> 6) & 63)
            crosses += count * keep
    node.size, kept = size, 0
    for block in range(request.attributes // 4096 + 1):
        words, space.marks[summary + block] = space.marks[summary + block], 0
        while words:
            word = block * 64 + trailing_zeros(words)
            kept = append_bits(space.marks[word], word * 64, space.touched, kept)
            space.marks[word] = 0
            words &= words - 1
    return canonical, kept, crosses


@inline
def make_dense(
    space: Workspace, depth: int, first: int, end: int, attribute: int, kept: int
) -> None:
    """Begin the dense stage: number the kept items, and write and select the rows as bits."""
    live = splat(0)
    for slot in range(kept):
        item = space.names[slot] = space.touched[slot]
        is_live = (item < attribute) & (space.forbidden[item] == 0)
        live |= load(space.only, (slot + 1) * LANES * is_live)
    for row in range(end - first):
        source = space.occurrences[first + row]
        mask, at, stop = splat(0), space.row_starts[source], space.row_starts[source + 1]
        while at < stop:
            mask |= load(space.only, space.slots[space.items[at]] * LANES)
            at += 1
        store(space.masks, row * LANES, mask)
        space.mask_weights[row], space.selected[row] = space.row_weights[source], row
    sets = depth * SETS_PER_NODE
    store(space.sets, sets + INTENT, splat(0))
    store(space.sets, sets + LIVE, live)
    # Under `Request.root_words` the rows still hold the closure, which may not count as excluded.
    store(space.sets, sets + EXCLUDED, ~live & -(depth > 1))
    node = space.nodes[depth]
    node.words, node.first_row = max((kept + 63) >> 6, 1), 0


@inline
def merge_lists(space: Workspace, start: int, middle: int, end: int, attribute: int) -> int:
    """Intersect adjacent lists in place if they agree below `attribute`; return the end or -1."""
    items, left, right = space.items, start, middle
    while left < middle and right < end and items[left] == items[right]:
        left += 1
        right += 1
    if (left < middle and items[left] < attribute) or (right < end and items[right] < attribute):
        return -1
    written = left
    while left < middle and right < end:
        mine, theirs = items[left], items[right]
        items[written] = mine
        written += mine == theirs
        left += mine <= theirs
        right += mine >= theirs
    return written


@inline
def copy_rows(space: Workspace, node: Any, first: int, end: int, attribute: int) -> None:
    """Give a node its rows: their kept items only, with neighbours merged."""
    row = node.first_row
    for place in range(first, end):
        source = space.occurrences[place]
        at, stop = space.row_starts[source], space.row_starts[source + 1]
        start = written = space.row_starts[row]
        while at < stop:
            item = space.items[written] = space.items[at]
            written += space.slots[item] != 0
            at += 1
        merged = -1
        if row > node.first_row:
            merged = merge_lists(space, space.row_starts[row - 1], start, written, attribute)
        if merged >= 0:
            space.row_starts[row] = merged
            space.row_weights[row - 1] += space.row_weights[source]
        else:
            space.row_weights[row] = space.row_weights[source]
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
    if first == end:
        return 0, 1
    if (
        end - first == 1
        and space.items[space.row_starts[space.occurrences[first] + 1] - 1] > attribute
    ):
        return 0, 1
    support, touched, read = count_items(space, first, end)
    if request.min_support <= 1:
        spare_lone_items(space, first, end, attribute)
    node.size, node.support, node.words = parent.size, support, 0
    node.first_row = node.end_row = parent.end_row
    node.end_occurrence = parent.end_occurrence
    canonical, kept, crosses = sift_items(space, request, node, attribute, touched)
    if not canonical or support < request.min_support:
        return 0, read
    if request.root_words:
        node.size, kept = 0, request.attributes
        for item in range(kept):
            space.touched[item] = item
    elif kept == 0 or space.touched[0] > attribute or node.size >= request.max_size:
        return end - first, read
    for index in range(kept):
        space.slots[space.touched[index]] = index + 1
    if request.root_words or suits_dense(kept, crosses, support):
        make_dense(space, depth + 1, first, end, attribute, kept)
    else:
        copy_rows(space, node, first, end, attribute)
        deliver_occurrences(space, node, attribute, kept)
        if node.size + node.end_child - node.first_child < request.min_size:
            node.end_child = node.first_child
    for index in range(kept):
        space.slots[space.touched[index]] = 0
    return end - first, 3 * read
