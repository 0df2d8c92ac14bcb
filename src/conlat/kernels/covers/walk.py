"""Takes the concepts in turn, and reports the covers of each."""

from typing import Any

from conlat.kernels.bits import round_up
from conlat.kernels.covers.framed import (
    count_repeats,
    cut_bits,
    has_outgrown_frame,
    leave_frame,
    settle_frame,
)
from conlat.kernels.covers.listed import cut_list, settle_list
from conlat.kernels.covers.state import Table, Workspace
from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import (
    LANES,
    Buffer,
    expect_short_loops,
    load,
    raw,
    to_bits,
    trailing_zeros,
)


@inline
def report(
    table: Table,
    space: Workspace,
    node: Any,
    candidates: int,
    min_support: int,
    concept: int,
    written: int,
) -> int:
    """Write a cover for each candidate that kept its size and is frequent; return the total."""
    key = 0
    for index in range(node.size):
        key += table.salts[space.intent[index]]
    for group in range(0, candidates, LANES):
        covers = to_bits(load(space.sizes, group) > 0) & ~(-1 << min(candidates - group, LANES))
        while covers:
            slot = group + trailing_zeros(covers)
            covers &= covers - 1
            space.keys[written], space.uppers[written] = key + space.gains[slot], concept
            lacking = min_support - space.sizes[slot]
            written += lacking <= 0 or count_repeats(table, space, node, slot) >= lacking
    return written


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
    expect_short_loops()
    table, space, items = raw(context), raw(arrays), raw(intents)
    all_rows, attributes = len(context.weights), len(context.salts)
    mean_length = len(context.items) // max(all_rows, 1) + 1
    room, written, work = len(arrays.heap), 0, 0
    done = 0 if space.depth[0] >= 0 else -1  # -1 stands for the root: all rows, no intent
    while done < len(starts) - 1 and written + attributes < len(arrays.keys) and work < budget:
        candidates = 0
        if done < 0:
            node = space.nodes[0]
            for row in range(all_rows):
                space.heap[row] = row
            node.rows, node.end, space.depth[0] = all_rows, round_up(all_rows), 0
        else:
            depth = push(space, items, starts[done], starts[done + 1], offset + done + 1)
            parent, node = space.nodes[depth - 1], space.nodes[depth]
            if parent.end + parent.words + parent.rows + 3 * LANES > room:
                return -1, 0
            node.extent = parent.end
            if parent.words == 0:
                cut_list(table, space, parent, node)
                work += parent.rows if parent.size else node.rows
            else:
                cut_bits(space, parent, node)
                is_inner = (
                    done + 2 < len(starts) and starts[done + 2] - starts[done + 1] > node.size
                )
                if has_outgrown_frame(node, mean_length, is_inner):
                    leave_frame(space, node)

        if node.rows > 0 and node.words == 0:
            candidates, read = settle_list(table, space, node, min_support, room, done < 0)
            work += 2 * read
        if done >= 0 and node.rows > 0 and node.words > 0 and candidates >= 0:
            work += node.words * node.columns
            candidates = settle_frame(table, space, node, min_support, room)
        if candidates < 0:
            return -1, 0
        if done >= 0:
            written = report(table, space, node, candidates, min_support, offset + done, written)
        done += 1
    return max(done, 0), written
