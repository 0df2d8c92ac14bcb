"""What the triadic search is asked for, and the stacks that it works on."""

from typing import Any, NamedTuple

import numpy as np

from conlat.kernels.simd import Buffer

MAX_TABLE = 1 << 22
"""The most words in the table of the dense stage."""
MAX_ROW_WORDS = 8
"""The most words in a concept that is written as bits."""

# An item's *turn* is one of these, or its place on the stack of children. It is live in the child
# at an earlier place.
EXCLUDED, LIVE = -1, 1 << 62

NODE = np.dtype([
    (name, np.int64)
    for name in (
        "words",  # that hold a set of columns; 0 in the sparse stage
        "first", "middle", "end",  # its rows; if dense, its outer and then its inner entries
        "own",  # the dense entry that holds Z
        "first_child", "next_child", "end_child",
        "end_occurrence",
        "size", "outer_size", "support",  # |X| + |Y|, |X| and |Z|
        "live_outer", "live_inner", "fulls",
        "entered",  # the work done before this node was opened
    )
])  # fmt: skip


class Graph(NamedTuple):
    """The triples, as a bipartite graph of items for each column. All lists are sorted.

    A *vertex* is an item in a column, numbered by its place in `columns`.
    """

    column_starts: Buffer
    columns: Buffer
    """Of each item."""
    partner_starts: Buffer
    partners: Buffer
    """Of each vertex."""
    anchors: Buffer
    """Each one's outer and inner item, in turn."""
    anchor_starts: Buffer
    anchor_columns: Buffer


class Request(NamedTuple):
    """The least sizes of the concepts to find, each 1 or more, and whether to write them."""

    outer_items: int
    """These are numbered before the inner ones."""
    min_outer: int
    min_inner: int
    min_support: int
    words_per_cell: int
    """What a cell of the sparse stage costs, in words of the dense one."""
    row_words: int
    """If not 0, a concept is written as this many words of bits, and else as three lists."""
    inner_bit: int
    column_bit: int
    """Where those sides start in the words."""
    keep: int


class Workspace(NamedTuple):
    """One worker's memory. A node's entries on each stack follow those of its parent."""

    graph: Graph
    nodes: Any
    chosen: Buffer
    children: Buffer
    # The sparse stage. Row r has its outer cells from bounds[2r] and its inner from bounds[2r + 1].
    cells: Buffer
    cell_turns: Buffer
    bounds: Buffer
    row_columns: Buffer
    occurrences: Buffer
    occurrence_ends: Buffer
    # For each item.
    counts: Buffer
    hashes: Buffer
    slots: Buffer
    stamps: Buffer
    breaks: Buffer
    touched: Buffer
    # The dense stage. A tag is key << 32 | item; two items' keys add up to their place in `table`.
    tags: Buffer
    turns: Buffer
    bits: Buffer
    table: Buffer
    bit_columns: Buffer
    fulls: Buffer
    breakers: Buffer
    # The concepts found.
    found_bits: Buffer
    found_sizes: Buffer
    found_items: Buffer


def allocate(graph: Graph, shape: tuple[int, ...], room: int, batch: int) -> Workspace:
    """Make a workspace whose stacks hold `room` entries, and whose output `batch` concepts."""
    outer, inner, columns = shape
    items = outer + inner + 2
    table = min((outer + 1) * (inner + 1) * (columns // 64 + 1), MAX_TABLE)
    return Workspace(
        graph=graph,
        nodes=np.zeros(items + 1, NODE),
        chosen=np.empty(items, np.int32),
        children=np.empty(room, np.int64),
        cells=np.empty(room, np.int32),
        cell_turns=np.empty(room, np.int64),
        bounds=np.zeros(2 * room, np.int64),
        row_columns=np.empty(room, np.int32),
        occurrences=np.empty(room, np.int64),
        occurrence_ends=np.empty(room, np.int64),
        counts=np.zeros(items, np.int64),
        hashes=np.empty(items, np.int64),
        slots=np.empty(items, np.int64),
        stamps=np.full(items, -1, np.int64),
        breaks=np.zeros(items, np.int32),
        touched=np.empty(items, np.int64),
        tags=np.empty(room, np.int64),
        turns=np.empty(room, np.int64),
        bits=np.empty(room + table, np.int64),
        table=np.empty(table, np.int64),
        bit_columns=np.empty(columns, np.int32),
        fulls=np.empty(items, np.int64),
        breakers=np.empty(items, np.int64),
        found_bits=np.empty(MAX_ROW_WORDS * batch, np.int64),
        found_sizes=np.empty(3 * batch, np.int32),
        found_items=np.empty(32 * batch + 2 * sum(shape), np.int32),
    )
