"""Lower covers of given concepts: the largest extents that one more attribute leaves.

Concepts are taken in turn, with a stack of those above the current one, so that each extent is cut
from a slightly larger one. A node's rows are a list while it is large and sparse. Otherwise they
are bits in a *frame*: the columns, as bits, over the rows of the node or of one above it.
A cover is reported as the fingerprint of its intent.
"""

from typing import Any, NamedTuple

import numpy as np

from conlat.kernels.jit import inline, kernel
from conlat.kernels.lists import holds
from conlat.kernels.simd import (
    LANES,
    Buffer,
    aligned,
    load,
    popcount,
    raw,
    splat,
    store,
    sum_lanes,
    to_bits,
    trailing_zeros,
    where,
)

NODE = np.dtype([
    (name, np.int64)
    for name in (
        "size",  # of the intent
        "rows", "extent",  # how many rows, and where their list or their bits are
        "words", "columns",  # the frame's shape, columns rounded up to vectors; 0 words for a list
        "frame_rows", "names", "salts", "bits",  # where the frame's parts are
        "end",
    )
])  # fmt: skip


class Table(NamedTuple):
    """The context: distinct rows by rising weight, its columns, and a salt for each column."""

    starts: Buffer
    items: Buffer
    weights: Buffer
    column_starts: Buffer
    column_rows: Buffer
    salts: Buffer


class Workspace(NamedTuple):
    """One worker's memory. The stack stays valid from one call to the next."""

    nodes: Any
    depth: Buffer
    heap: Buffer
    intent: Buffer
    is_stacked: Buffer
    stamps: Buffer
    counts: Buffer
    slots: Buffer
    touched: Buffer
    sizes: Buffer
    gains: Buffer
    keys: Buffer
    uppers: Buffer


def allocate(attributes: int, room: int, batch: int) -> Workspace:
    """Make a workspace with `room` words for nodes and an output of about `batch` covers."""
    per_attribute = [np.zeros(attributes + 1, np.int64) for _ in range(6)]
    intent, is_stacked, stamps, counts, slots, touched = per_attribute
    return Workspace(
        np.zeros(attributes + 3, NODE), np.full(1, -1, np.int64), aligned(room),
        intent, is_stacked, stamps, counts, slots, touched,
        aligned(attributes + LANES), aligned(attributes + LANES),
        np.empty(batch + attributes, np.int64), np.empty(batch + attributes, np.int32),
    )  # fmt: skip


@inline
def round_up(length: int) -> int:
    return (length + LANES - 1) & -LANES


@inline
def cut_list(table: Table, space: Workspace, parent: Any, node: Any) -> None:
    """List the rows of a listed parent that hold the node's new attributes."""
    rarest = 0
    for index in range(parent.size, node.size):
        rarest = max(rarest, space.intent[index])
    by_column = parent.size == 0 and node.size > 0
    first = table.column_starts[rarest] if by_column else parent.extent
    end = table.column_starts[rarest + 1] if by_column else first + parent.rows
    written = node.extent
    for place in range(first, end):
        row = table.column_rows[place] if by_column else space.heap[place]
        index, start, stop = node.size, table.starts[row], table.starts[row + 1]
        while index > parent.size and holds(table.items, start, stop, space.intent[index - 1]):
            index -= 1
        space.heap[written] = row
        written += index == parent.size
    node.rows, node.words, node.end = written - node.extent, 0, round_up(written)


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
            bits = heap[extent + word] = (
                heap[source + word] & heap[column + word * columns] & present
            )
            rows += popcount(bits)
            word += 1
        source = extent
    node.extent, node.rows, node.end = source, rows, round_up(extent + words)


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
def count_items(table: Table, space: Workspace, node: Any) -> tuple[int, int]:
    """Weigh the items of a listed node's rows; return the items touched and the items read."""
    touched = read = 0
    for place in range(node.extent, node.extent + node.rows):
        row = space.heap[place]
        at, stop, weight = table.starts[row], table.starts[row + 1], table.weights[row]
        read += stop - at
        while at < stop:
            item = table.items[at]
            space.touched[touched] = item
            touched += space.counts[item] == 0
            space.counts[item] += weight
            at += 1
    return touched, read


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
def drop_dominated_lists(table: Table, space: Workspace, node: Any, candidates: int) -> None:
    """Leave a size only to the candidates of a listed node that make its covers.

    Each candidate keeps a list of the others that are in all of its rows so far.
    """
    heap, end = space.heap, node.end + 2 * candidates
    for slot in range(candidates):
        space.slots[space.touched[slot]], heap[node.end + 2 * slot] = slot + 1, -1
    for place in range(node.extent, node.extent + node.rows):
        start, stop = table.starts[heap[place]], table.starts[heap[place] + 1]
        for at in range(start, stop):
            space.counts[table.items[at]] = place + 1
        for at in range(start, stop):
            slot = space.slots[table.items[at]] - 1
            if slot < 0:
                continue
            header = node.end + 2 * slot
            if heap[header] < 0:
                heap[header] = written = end
                for other in range(start, stop):
                    heap[written] = table.items[other]
                    written += (space.slots[table.items[other]] > 0) & (other != at)
                end = written
            else:
                written = heap[header]
                for other in range(written, heap[header + 1]):
                    item = heap[written] = heap[other]
                    written += space.counts[item] == place + 1
            heap[header + 1] = written
        for at in range(start, stop):
            space.counts[table.items[at]] = 0
    for slot in range(candidates):
        gain, size, is_cover = table.salts[space.touched[slot]], space.sizes[slot], True
        for other in range(heap[node.end + 2 * slot], heap[node.end + 2 * slot + 1]):
            rival = space.slots[heap[other]] - 1
            is_cover &= rival > slot and space.sizes[rival] == size
            gain += table.salts[heap[other]]
        space.gains[slot], space.sizes[slot] = gain, size * is_cover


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
def drop_dominated_bits(space: Workspace, node: Any, least: int) -> None:
    """Leave a size only to the maximal columns of a framed node, of at least `least` rows."""
    heap, sizes, words, columns = space.heap, space.sizes, node.words, node.columns
    extent, bits, first, end = node.extent, node.bits, columns, 0
    for group in range(0, columns, LANES):
        size, word = splat(0), 0
        while word < words:
            size += popcount(load(heap, bits + word * columns + group) & heap[extent + word])
            word += 1
        is_candidate = (size >= least) & (size < node.rows)
        store(sizes, group, where(is_candidate, size, 0))
        if to_bits(is_candidate):
            first, end = min(first, group), group + LANES
    for home in range(first, end, LANES):
        undecided = to_bits(load(sizes, home) > 0)
        while undecided:
            index = trailing_zeros(undecided)
            slot = home + index
            own, gain = sizes[slot], splat(0)
            for group in range(first, end, LANES):
                size = load(sizes, group)
                salts = load(heap, node.salts + group)
                # No rival may have a row outside this column; its own salt tells it from them.
                inside = (size > 0) & (size <= own) & (salts != heap[node.salts + slot])
                word = 0
                while True:
                    at = bits + word * columns
                    inside &= load(heap, at + group) & (heap[extent + word] & ~heap[at + slot]) == 0
                    word += 1
                    if word == words or to_bits(inside) == 0:
                        break
                gain += where(inside & (size == own), salts, 0)
                store(sizes, group, where(inside, 0, size))
            space.gains[slot] = sum_lanes(gain) + heap[node.salts + slot]
            undecided = to_bits(load(sizes, home) > 0) & (-2 << index)


@inline
def push(space: Workspace, items: Buffer, first: int, end: int, stamp: int) -> int:
    """Pop the nodes that are not above a concept, stack its intent, and return its depth."""
    for at in range(first, end):
        space.stamps[items[at]] = stamp
    depth, shared = space.depth[0], 0
    size = space.nodes[depth].size
    while shared < size and space.stamps[space.intent[shared]] == stamp:
        shared += 1
    while depth > 0 and (
        space.nodes[depth].size > shared or space.nodes[depth].size == end - first
    ):
        depth -= 1
    while size > space.nodes[depth].size:
        size -= 1
        space.is_stacked[space.intent[size]] = 0
    for at in range(first, end):
        space.intent[size] = items[at]
        size += 1 - space.is_stacked[items[at]]
        space.is_stacked[items[at]] = 1
    space.nodes[depth + 1].size = size
    space.depth[0] = depth + 1
    return depth + 1


@kernel
def lower_covers(
    context: Table,
    arrays: Workspace,
    starts: Buffer,
    intents: Buffer,
    offset: int,
    min_support: int,
    budget: int,
) -> tuple[int, int]:
    """Find the covers, of at least `min_support` >= 1, below concepts offset, offset + 1, ...

    Returns how many concepts were done, or -1 if the heap is too small, and the covers written.
    """
    table, space, items = raw(context), raw(arrays), raw(intents)
    all_rows, attributes = len(context.weights), len(context.salts)
    mean_length = len(context.items) // max(all_rows, 1) + 1
    written = work = 0
    done = 0 if space.depth[0] >= 0 else -1  # -1 stands for the root: all rows, no intent
    while done < len(starts) - 1 and written + attributes < len(arrays.keys) and work < budget:
        if done < 0:
            node = space.nodes[0]
            for row in range(all_rows):
                space.heap[row] = row
            node.rows, node.end, space.depth[0] = all_rows, round_up(all_rows), 0
        else:
            depth = push(space, items, starts[done], starts[done + 1], offset + done + 1)
            parent, node = space.nodes[depth - 1], space.nodes[depth]
            if parent.end + parent.words + parent.rows + 3 * LANES > len(arrays.heap):
                return -1, 0
            node.extent = parent.end
            if parent.words == 0:
                cut_list(table, space, parent, node)
                work += parent.rows if parent.size else node.rows
            else:
                cut_bits(space, parent, node)
                # A frame of its own pays off sooner if the next concept may share it.
                is_inner = (
                    done + 2 < len(starts) and starts[done + 2] - starts[done + 1] > node.size
                )
                if (
                    node.words * node.columns * (1 + 3 * is_inner)
                    > 8 * node.rows * mean_length + 512
                ):
                    leave_frame(space, node)

        candidates = 0
        if node.rows > 0 and node.words == 0:
            touched, read = count_items(table, space, node)
            for index in range(touched):
                item = space.touched[candidates] = space.touched[index]
                size = space.sizes[candidates] = space.counts[item]
                candidates += (size >= min_support) & (space.is_stacked[item] == 0)
                space.counts[item] = 0
            frame = round_up(candidates + 1) * ((node.rows + 63 >> 6) + 2) + node.rows + 2 * LANES
            is_framed = frame <= 8 * read + 4096
            needed = frame if is_framed else candidates * 2 + 1
            if not is_framed:
                for place in range(node.extent, node.extent + node.rows):
                    needed += (
                        table.starts[space.heap[place] + 1] - table.starts[space.heap[place]]
                    ) ** 2
                needed = min(needed, candidates * (candidates + 2) + 1)
            if node.end + needed > len(arrays.heap):
                return -1, 0
            if is_framed:
                make_frame(table, space, node, candidates)
            elif done >= 0:
                drop_dominated_lists(table, space, node, candidates)
            for index in range(candidates):
                space.slots[space.touched[index]] = 0
            work += 2 * read

        if done >= 0 and node.rows > 0:
            if node.words:
                surplus = count_repeats(table, space, node, -1) if min_support > 1 else 0
                drop_dominated_bits(space, node, max(min_support - surplus, 1))
                candidates = node.columns
                work += node.words * node.columns
            key = 0
            for index in range(node.size):
                key += table.salts[space.intent[index]]
            for group in range(0, candidates, LANES):
                covers = to_bits(load(space.sizes, group) > 0) & ~(
                    -1 << min(candidates - group, LANES)
                )
                while covers:
                    slot = group + trailing_zeros(covers)
                    covers &= covers - 1
                    space.keys[written], space.uppers[written] = (
                        key + space.gains[slot],
                        offset + done,
                    )
                    lacking = min_support - space.sizes[slot]
                    written += lacking <= 0 or count_repeats(table, space, node, slot) >= lacking
        done += 1
    return max(done, 0), written
