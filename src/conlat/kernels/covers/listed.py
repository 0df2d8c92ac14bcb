"""Nodes whose rows are a list."""

from typing import Any

from conlat.kernels.bits import round_up
from conlat.kernels.covers.framed import make_frame
from conlat.kernels.covers.state import Table, Workspace
from conlat.kernels.jit import inline
from conlat.kernels.lists import holds
from conlat.kernels.simd import LANES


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
def settle_list(
    table: Table, space: Workspace, node: Any, min_support: int, room: int, is_root: bool
) -> tuple[int, int]:
    """Give a listed node a frame if that is compact, or else find its covers.

    Returns its number of candidates, or -1 if there is no room, and the items read.
    """
    touched, read = count_items(table, space, node)
    candidates = 0
    for index in range(touched):
        item = space.touched[candidates] = space.touched[index]
        size = space.sizes[candidates] = space.counts[item]
        candidates += (size >= min_support) & (space.is_stacked[item] == 0)
        space.counts[item] = 0
    needed = round_up(candidates + 1) * (((node.rows + 63) >> 6) + 2) + node.rows + 2 * LANES
    is_framed = needed <= 8 * read + 4096
    if not is_framed:
        pairs = 0
        for place in range(node.extent, node.extent + node.rows):
            length = table.starts[space.heap[place] + 1] - table.starts[space.heap[place]]
            pairs += length * length
        needed = min(pairs, candidates * candidates) + 2 * candidates + 1
    if node.end + needed > room:
        return -1, read
    if is_framed:
        make_frame(table, space, node, candidates)
    elif not is_root:
        drop_dominated_lists(table, space, node, candidates)
    for index in range(candidates):
        space.slots[space.touched[index]] = 0
    return candidates, read
