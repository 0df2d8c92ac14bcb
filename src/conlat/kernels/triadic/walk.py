"""The depth-first walk over both triadic stages, which pauses when its budget is spent."""

from typing import Any

from conlat.kernels.bits import set_bit
from conlat.kernels.jit import inline, kernel
from conlat.kernels.search.state import FINISHED, NEEDS_ROOM, PAUSED
from conlat.kernels.simd import expect_short_loops, raw, trailing_zeros
from conlat.kernels.triadic.dense import open_dense, settle_dense
from conlat.kernels.triadic.rows import anchor_rows, child_rows
from conlat.kernels.triadic.siblings import is_covered_dense, is_covered_sparse
from conlat.kernels.triadic.sparse import settle_sparse
from conlat.kernels.triadic.state import Request, Workspace

WORK_PER_NODE = 32


@inline
def write_columns(space: Workspace, node: Any, written: int) -> int:
    for row in range(node.first, node.end if node.words == 0 else node.first):
        space.found_items[written] = space.row_columns[row]
        written += 1
    for word in range(node.words):
        bits = space.bits[node.own * node.words + word]
        while bits:
            space.found_items[written] = space.bit_columns[word * 64 + trailing_zeros(bits)]
            written += 1
            bits &= bits - 1
    return written


@inline
def write_lists(space: Workspace, request: Request, node: Any, found: int, written: int) -> int:
    """Write a node's outer items, inner items and columns; return the new length."""
    outer, inner = written, written + node.outer_size
    for index in range(node.size):
        item = space.chosen[index]
        is_outer = item < request.outer_items
        space.found_items[outer if is_outer else inner] = (
            item if is_outer else item - request.outer_items
        )
        outer += is_outer
        inner += 1 - is_outer
    space.found_sizes[3 * found] = node.outer_size
    space.found_sizes[3 * found + 1] = node.size - node.outer_size
    space.found_sizes[3 * found + 2] = node.support
    return write_columns(space, node, written + node.size)


@inline
def write_bits(space: Workspace, request: Request, node: Any, found: int) -> None:
    row, shift = found * request.row_words, request.inner_bit - request.outer_items
    for word in range(request.row_words):
        space.found_bits[row + word] = 0
    for index in range(node.size):
        item = space.chosen[index]
        set_bit(space.found_bits, row, item + shift * (item >= request.outer_items))
    # The columns pass through the idle buffer of lists.
    for index in range(write_columns(space, node, 0)):
        set_bit(space.found_bits, row, request.column_bit + space.found_items[index])


@inline
def room_for_child(space: Workspace, node: Any) -> int:
    """Bound the stacks' length, as a child has no more rows, cells or entries than its parent."""
    size = node.end - node.first + 2
    if node.words:
        return max((node.end + size) * node.words, node.end_child + size)
    end = space.bounds[2 * node.end]
    return max(end, node.end) + end - space.bounds[2 * node.first] + size


@kernel
def walk(
    arrays: Workspace, request: Request, base: int, stop: int, budget: int, patience: int
) -> tuple[int, int, int, int]:
    """Search the children of the open node at depth `base`, from its `next_child` up to `stop`.

    Past `budget` it pauses, at a node whose subtree has cost `patience`. Returns the status, the
    depth of the deepest open node, and the concepts and the items written.
    """
    expect_short_loops()
    space, room = raw(arrays), len(arrays.cells)
    most_found = len(arrays.found_sizes) // 3
    most_written = len(arrays.found_items) - len(arrays.chosen) - len(arrays.bit_columns)
    depth, found, written, work = base, 0, 0, 0
    space.nodes[base].entered = 0
    while True:
        node = space.nodes[depth]
        place = node.next_child
        if place >= (stop if depth == base else node.end_child) and (patience > 0 or work == 0):
            if depth == base:
                return FINISHED, depth, found, written
            depth -= 1
            continue
        is_full = request.keep != 0 and (found >= most_found or written > most_written)
        if is_full or (work > budget and work - node.entered >= patience):
            return PAUSED, depth, found, written
        if depth > 0 and room_for_child(space, node) > room:
            return NEEDS_ROOM, depth, found, written

        node.next_child = place + 1
        if (depth > 0) & (place > node.first_child) and (
            is_covered_dense(space, node, place)
            if node.words
            else is_covered_sparse(space, request, place)
        ):
            work += WORK_PER_NODE + (node.end - node.first) * max(node.words, 1) // 4
            continue
        child = space.nodes[depth + 1]
        # The root's children are the anchors, which take no room on the stack.
        child.first_child = child.next_child = child.end_child = node.end_child if depth else 0
        child.size, child.outer_size, child.entered = node.size, node.outer_size, work
        is_concept, cost = False, 0
        # A constant 1 compiles the loops over words away.
        if node.words == 1:
            open_dense(space, request, node, child, place, 1)
        elif node.words:
            open_dense(space, request, node, child, place, node.words)
        else:
            if depth == 0:
                anchor_rows(space, request, child, place)
            else:
                child_rows(space, request, node, child, place)
            is_concept, cost = settle_sparse(space, request, child)
        work += WORK_PER_NODE + cost + (node.end - node.first) * node.words
        if child.words == 1:
            is_concept, cost = settle_dense(space, request, child, 1)
        elif child.words:
            is_concept, cost = settle_dense(space, request, child, child.words)
        work += cost * child.words
        depth += 1
        inner_size = child.size - child.outer_size
        if is_concept & (child.outer_size >= request.min_outer) & (inner_size >= request.min_inner):
            if request.keep and request.row_words:
                write_bits(space, request, child, found)
            elif request.keep:
                written = write_lists(space, request, child, found, written)
            found += 1
