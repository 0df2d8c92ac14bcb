"""The depth-first walk over both stages, which pauses when its budget is spent."""

from conlat.kernels.jit import kernel
from conlat.kernels.search.dense import emit, open_dense, select_rows
from conlat.kernels.search.sparse import open_sparse
from conlat.kernels.search.state import (
    FINISHED,
    MAX_DENSE,
    MOST_PER_NODE,
    NEEDS_ROOM,
    PAUSED,
    Request,
    Workspace,
)
from conlat.kernels.simd import expect_short_loops, raw, splat

WORK_PER_CONCEPT = 16


@kernel
def walk(
    arrays: Workspace, request: Request, base: int, stop: int, budget: int, patience: int
) -> tuple[int, int, int, int, int]:
    """Search the children of the open node at depth `base`, from its `next_child` up to `stop`.

    Past `budget` it pauses, at a node whose subtree has cost `patience`: what is left of a smaller
    one is not worth a task. Returns the status, the depth of the deepest open node, the concepts
    and the items written, and the work done.
    """
    expect_short_loops()
    space, room = raw(arrays), len(arrays.items)
    most_found = len(arrays.supports) - MOST_PER_NODE
    most_written = len(arrays.found_items) - MOST_PER_NODE * len(arrays.intent)
    depth, found, written, work = base, 0, 0, 0
    space.nodes[base].entered = 0
    while True:
        node = space.nodes[depth]
        spent = work + WORK_PER_CONCEPT * found
        place = node.next_child
        if place >= (stop if depth == base else node.end_child) and (patience > 0 or work == 0):
            if depth == base:
                return FINISHED, depth, found, written, spent
            depth -= 1
            continue
        is_full = found >= most_found or written >= most_written
        if is_full or (spent > budget and spent - node.entered >= patience):
            return PAUSED, depth, found, written, spent

        # A child has no more rows, items or children than its parent.
        rows = node.end_row - node.first_row
        if node.words:
            needed = max(2 * (node.end_row + rows), node.end_child + MAX_DENSE)
        else:
            end = space.row_starts[node.end_row]
            items = end - space.row_starts[node.first_row]
            needed = max(end, node.end_child, node.end_row) + items + 2 * rows + MAX_DENSE + 2
        if needed > room:
            return NEEDS_ROOM, depth, found, written, spent

        node.next_child = place + 1
        child = space.nodes[depth + 1]
        child.first_child = child.next_child = child.end_child = node.end_child
        child.entered = spent
        if node.words:
            count, cost = select_rows(space, depth, space.children[place]), rows
        else:
            count, cost = open_sparse(space, request, depth, place)
        work += cost + 1
        if count == 0:
            continue
        depth += 1
        if child.words:
            found, written, cost = open_dense(space, request, depth, count, found, written)
            work += cost
        else:
            found, written = emit(
                space, request, splat(0), child.size, child.support, found, written
            )
