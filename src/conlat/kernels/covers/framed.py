"""Nodes whose rows are bits in a frame."""

from typing import Any

from conlat.kernels.bits import round_up
from conlat.kernels.covers.state import Table, Workspace
from conlat.kernels.jit import inline
from conlat.kernels.simd import (
    LANES,
    load,
    popcount,
    splat,
    store,
    store_chosen,
    sum_lanes,
    to_bits,
    trailing_zeros,
    where,
)


@inline
def cut_bits(space: Workspace, parent: Any, node: Any) -> None:
    """Cut the node's extent from its parent's, in the parent's frame."""
    heap, words, columns, extent = space.heap, parent.words, parent.columns, node.extent
    node.words, node.columns, node.frame_rows = words, columns, parent.frame_rows
    node.names, node.salts, node.bits = parent.names, parent.salts, parent.bits
    source, rows = parent.extent, parent.rows
    for index in range(parent.size, node.size):
        group = matches = 0
        while matches == 0 and group < columns:
            matches = to_bits(load(heap, node.names + group) == space.intent[index])
            group += LANES
        # Only the bottom concept can have an attribute that the frame lacks.
        present = -(matches != 0)
        column = node.bits + ((group - LANES + trailing_zeros(matches)) & present)
        rows = word = 0
        while word < words:
            bits = heap[source + word] & heap[column + word * columns] & present
            heap[extent + word] = bits
            rows += popcount(bits)
            word += 1
        source = extent
    node.extent, node.rows, node.end = source, rows, round_up(extent + words)


@inline
def has_outgrown_frame(node: Any, mean_length: int, is_inner: bool) -> bool:
    """Tell whether a new frame would pay, which is sooner if the next concept may share it."""
    wasted = (node.words - 1) * node.columns * (32 if is_inner else 8) + node.columns
    return wasted > 8 * node.rows * mean_length + 256


@inline
def leave_frame(space: Workspace, node: Any) -> None:
    """Turn a node's extent from bits into a list."""
    written = node.end
    for word in range(node.words):
        bits = space.heap[node.extent + word]
        while bits:
            space.heap[written] = space.heap[node.frame_rows + word * 64 + trailing_zeros(bits)]
            written += 1
            bits &= bits - 1
    node.extent, node.words, node.end = node.end, 0, round_up(written)


@inline
def make_frame(table: Table, space: Workspace, node: Any, candidates: int) -> None:
    """Give a listed node a frame of its own. Its last column takes the items that do not matter."""
    heap, words, columns = space.heap, (node.rows + 63) >> 6, round_up(candidates + 1)
    names = node.end
    salts, bits = names + columns, names + 2 * columns
    extent = bits + words * columns
    for at in range(names, extent, LANES):
        store(heap, at, splat(-(at < salts)))
    for slot in range(candidates):
        item = heap[names + slot] = space.touched[slot]
        heap[salts + slot], space.slots[item] = table.salts[item], slot + 1 - columns
    for index in range(node.rows):
        row = heap[node.extent + index]
        at, stop = table.starts[row], table.starts[row + 1]
        last, bit = bits + ((index >> 6) + 1) * columns - 1, 1 << (index & 63)
        while at < stop:
            heap[last + space.slots[table.items[at]]] |= bit
            at += 1
    for word in range(words):
        heap[extent + word], heap[bits + (word + 1) * columns - 1] = -1, 0
    heap[extent + words - 1] = ~(-2 << ((node.rows - 1) & 63))
    node.words, node.columns, node.frame_rows, node.extent = words, columns, node.extent, extent
    node.names, node.salts, node.bits, node.end = names, salts, bits, round_up(extent + words)


@inline
def count_repeats(table: Table, space: Workspace, node: Any, slot: int) -> int:
    """Sum the weights beyond 1 of a framed node's rows in one column, or in all for slot -1."""
    total = 0
    for word in range(node.words - 1, -1, -1):
        rows, bits = node.frame_rows + word * 64, space.heap[node.extent + word]
        if slot >= 0:
            bits &= space.heap[node.bits + word * node.columns + slot]
        while bits:
            total += table.weights[space.heap[rows + trailing_zeros(bits)]] - 1
            bits &= bits - 1
        if table.weights[space.heap[rows]] == 1:
            break
    return total


@inline
def narrow_frame(space: Workspace, node: Any, least: int) -> None:
    """Copy, for a node and those below it, the columns that have some but not all of its rows.

    Sets their `sizes`. Columns of fewer than `least` rows are left out.
    """
    heap, words, columns = space.heap, node.words, node.columns
    extent, bits = node.extent, node.bits
    names, salts, kept = node.end, node.end + columns + LANES, 0
    for group in range(0, columns, LANES):
        size, word = splat(0), 0
        while word < words:
            size += popcount(load(heap, bits + word * columns + group) & heap[extent + word])
            word += 1
        chosen = space.gains[group] = to_bits((size >= least) & (size < node.rows))
        store_chosen(space.sizes, kept, size, chosen)
        store_chosen(heap, names + kept, load(heap, node.names + group), chosen)
        store_chosen(heap, salts + kept, load(heap, node.salts + group), chosen)
        kept += popcount(chosen)
    store(space.sizes, kept, splat(0))
    narrowed, new_bits = round_up(kept), salts + columns + LANES
    for word in range(words if kept else 0):
        written = new_bits + word * narrowed
        for group in range(0, columns, LANES):
            column = load(heap, bits + word * columns + group) & heap[extent + word]
            store_chosen(heap, written, column, space.gains[group])
            written += popcount(space.gains[group])
        store(heap, written, splat(0))
    node.names, node.salts, node.bits, node.columns = names, salts, new_bits, narrowed
    node.end = new_bits + words * narrowed


@inline
def drop_dominated_bits(space: Workspace, node: Any) -> None:
    """Leave a size only to the maximal columns of a narrowed frame, one of each kind."""
    heap, sizes, columns, salts = space.heap, space.sizes, node.columns, node.salts
    first, end = node.bits, node.bits + node.words * columns
    for home in range(0, columns, LANES):
        undecided = to_bits(load(sizes, home) > 0)
        while undecided:
            index = trailing_zeros(undecided)
            slot = home + index
            own, salt, gain = sizes[slot], heap[salts + slot], splat(0)
            undecided &= undecided - 1
            for group in range(0, columns, LANES):
                size, salted = load(sizes, group), load(heap, salts + group)
                # A column's salt tells it from its rivals.
                inside, at = (size > 0) & (size <= own) & (salted != salt), first
                while True:
                    inside &= load(heap, at + group) & ~heap[at + slot] == 0
                    at += columns
                    if at == end or to_bits(inside) == 0:
                        break
                gain += where(inside & (size == own), salted, 0)
                store(sizes, group, where(inside, 0, size))
            undecided &= to_bits(load(sizes, home) > 0)
            space.gains[slot] = sum_lanes(gain) + salt


@inline
def drop_dominated_words(space: Workspace, node: Any) -> None:
    """Do the same for a few columns of one word. Comparing all pairs takes no branch."""
    heap, columns, bits, salts = space.heap, node.columns, node.bits, node.salts
    for group in range(0, columns, LANES):
        own, salt = load(heap, bits + group), load(heap, salts + group)
        size, gain = load(space.sizes, group), splat(0)
        for rival in range(columns):
            is_inside, is_equal = own & ~heap[bits + rival] == 0, own == heap[bits + rival]
            size = where(is_inside & (~is_equal | (salt < heap[salts + rival])), 0, size)
            gain = where(is_equal, gain + heap[salts + rival], gain)
        store(space.sizes, group, size)
        store(space.gains, group, gain)


@inline
def settle_frame(table: Table, space: Workspace, node: Any, min_support: int, room: int) -> int:
    """Find a framed node's covers; return its number of candidates, or -1 if there is no room."""
    if node.end + (node.words + 2) * node.columns + 4 * LANES > room:
        return -1
    repeats = count_repeats(table, space, node, -1) if min_support > 1 else 0
    narrow_frame(space, node, max(min_support - repeats, 1))
    if node.words == 1 and node.columns <= 4 * LANES:
        drop_dominated_words(space, node)
    else:
        drop_dominated_bits(space, node)
    return node.columns
