"""The rows of the sparse stage: for each column of a node, the items that keep it."""

from typing import Any

from conlat.kernels.jit import inline
from conlat.kernels.lists import holds
from conlat.kernels.triadic.dense import choose
from conlat.kernels.triadic.state import EXCLUDED, LIVE, Graph, Request, Workspace


@inline
def vertex_of(graph: Graph, item: int, column: int) -> int:
    """Find an item's vertex in a column that it has."""
    start = graph.column_starts[item]
    size = graph.column_starts[item + 1] - start
    while size > 1:
        half = size >> 1
        start += half * (graph.columns[start + half] <= column)
        size -= half
    return start


@inline
def stamp_partners(space: Workspace, request: Request, item: int, row: int) -> tuple[int, int]:
    """Stamp an item's partners in a row with its vertex; return that, and their half of the row.

    A stamp is a true statement, so none is ever cleared.
    """
    graph, half = space.graph, 2 * row + (item < request.outer_items)
    vertex = vertex_of(graph, item, space.row_columns[row])
    start, end = graph.partner_starts[vertex], graph.partner_starts[vertex + 1]
    if end - start <= 16 * (space.bounds[half + 1] - space.bounds[half]):
        while start < end:
            space.stamps[graph.partners[start]] = vertex
            start += 1
    else:
        for at in range(space.bounds[half], space.bounds[half + 1]):
            if holds(graph.partners, start, end, space.cells[at]):
                space.stamps[space.cells[at]] = vertex
    return vertex, half


@inline
def anchor_rows(space: Workspace, request: Request, node: Any, anchor: int) -> None:
    """Give an anchor its rows. An item is live if it comes after the anchor's own on its axis."""
    graph, row, written = space.graph, 0, 0
    for side in range(2):
        choose(space, request, node, graph.anchors[2 * anchor + side])
    for place in range(graph.anchor_starts[anchor], graph.anchor_starts[anchor + 1]):
        column = space.row_columns[row] = graph.anchor_columns[place]
        for side in range(2):
            own, vertex = space.chosen[side], vertex_of(graph, space.chosen[1 - side], column)
            at, end = graph.partner_starts[vertex], graph.partner_starts[vertex + 1]
            while at < end:
                item = space.cells[written] = graph.partners[at]
                space.cell_turns[written] = LIVE if item > own else EXCLUDED
                written += item != own
                at += 1
            space.bounds[2 * row + side + 1] = written
        row += 1
    node.first, node.end, node.end_occurrence = 0, row, 0


@inline
def first_occurrence(space: Workspace, place: int) -> int:
    return space.occurrence_ends[place - 1] if place else 0


@inline
def child_rows(space: Workspace, request: Request, parent: Any, node: Any, place: int) -> None:
    """Give the child at `place` of a sparse node its rows."""
    own, row = space.children[place], parent.end
    choose(space, request, node, own)
    written = space.bounds[2 * row]
    for occurrence in range(first_occurrence(space, place), space.occurrence_ends[place]):
        source = space.occurrences[occurrence]
        space.row_columns[row] = space.row_columns[source]
        vertex, crossed = stamp_partners(space, request, own, source)
        for side in range(2):
            half = 2 * source + side
            at, end = space.bounds[half], space.bounds[half + 1]
            while at < end:
                item = space.cells[written] = space.cells[at]
                space.cell_turns[written] = LIVE if space.cell_turns[at] > place else EXCLUDED
                written += space.stamps[item] == vertex if half == crossed else item != own
                at += 1
            space.bounds[2 * row + side + 1] = written
        row += 1
    node.first, node.end, node.end_occurrence = parent.end, row, parent.end_occurrence
