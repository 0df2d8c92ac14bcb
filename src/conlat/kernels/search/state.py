"""What the search is asked for, and the stacks that it works on."""

from typing import Any, NamedTuple

import numpy as np

from conlat.kernels.simd import LANES, Buffer, aligned

MAX_DENSE = 64 * LANES
"""The attributes that fit in one vector."""

ITEMS_PER_VECTOR = 2 * LANES

COUNT_ONLY, AS_BITS, AS_LISTS = range(3)
FINISHED, PAUSED, NEEDS_ROOM = range(3)

SUBSET_BITS = 4
"""A dense node tries all subsets of this many live attributes at once, with no child nodes."""
MOST_PER_NODE = 1 << SUBSET_BITS

NODE = np.dtype([
    (name, np.int64)
    for name in (
        "words",  # of a dense row; 0 in the sparse stage
        "first_row", "end_row",
        "first_child", "next_child", "end_child",
        "end_occurrence",
        "size", "support",
        "entered",  # the work done before this node was opened
    )
])  # fmt: skip

# Each depth has three vectors in `Workspace.sets`.
INTENT, LIVE, EXCLUDED, SETS_PER_NODE = 0, LANES, 2 * LANES, 3 * LANES


class Request(NamedTuple):
    """Bounds on the concepts to find, and the form to write them in."""

    attributes: int
    min_support: int
    max_support: int
    min_size: int
    max_size: int
    output: int
    root_words: int
    """If not 0, the root is dense and keeps every attribute's number, as `AS_BITS` needs."""
    tracks_intent: int
    """Whether dense nodes keep `Workspace.intent` and their size up to date."""


class Workspace(NamedTuple):
    """One worker's memory. A node's entries on each stack follow those of its parent."""

    nodes: Any
    children: Buffer
    intent: Buffer
    forbidden: Buffer
    # The sparse stage.
    items: Buffer
    row_starts: Buffer
    row_weights: Buffer
    occurrences: Buffer
    occurrence_ends: Buffer
    flat_items: Buffer
    flat_rows: Buffer
    flat_values: Buffer
    counts: Buffer
    slots: Buffer
    touched: Buffer
    marks: Buffer
    # The dense stage.
    masks: Buffer
    mask_weights: Buffer
    selected: Buffer
    sets: Buffer
    names: Buffer
    only: Buffer
    below: Buffer
    # The concepts found.
    supports: Buffer
    sizes: Buffer
    found_bits: Buffer
    found_items: Buffer


def _bit_table(matrix: Any) -> Buffer:
    table = aligned(len(matrix) * LANES)
    table[:] = np.packbits(matrix, axis=1, bitorder="little").view(np.int64).ravel()
    return table


_ONLY = _bit_table(np.eye(MAX_DENSE + 1, MAX_DENSE, -1, dtype=bool))  # entry 0 is empty
_BELOW = _bit_table(np.tri(MAX_DENSE + 1, MAX_DENSE, -1, dtype=bool))


def allocate(attributes: int, rows: int, room: int, batch: int) -> Workspace:
    """Make a workspace whose stacks hold `room` entries and whose output holds `batch` concepts.

    The stacks are left untouched, so they cost memory only as far as they are used.
    """
    depths = min(attributes, rows) + 3
    spare = batch + MOST_PER_NODE
    return Workspace(
        nodes=np.zeros(depths, NODE),
        children=np.empty(room, np.int32),
        intent=np.zeros(attributes + ITEMS_PER_VECTOR, np.int32),
        forbidden=np.zeros(attributes + 1, np.int32),
        items=np.empty(room, np.int32),
        row_starts=np.empty(room + 1, np.int64),
        row_weights=np.empty(room, np.int32),
        occurrences=np.empty(room, np.int32),
        occurrence_ends=np.empty(room, np.int64),
        flat_items=np.empty(room // 2, np.int32),
        flat_rows=np.empty(room // 2, np.int32),
        flat_values=np.empty(room // 2, np.int32),
        counts=np.zeros(attributes + 1, np.int32),
        slots=np.zeros(attributes + 1, np.int64),
        touched=np.empty(attributes + 2 * ITEMS_PER_VECTOR, np.int32),
        marks=np.zeros(attributes // 64 + attributes // 4096 + 2, np.int64),
        masks=aligned(room // 2 * LANES),
        mask_weights=np.empty(room // 2, np.int64),
        selected=np.empty(rows + 1, np.int64),
        sets=aligned(depths * SETS_PER_NODE),
        names=np.empty(MAX_DENSE, np.int32),
        only=_ONLY,
        below=_BELOW,
        supports=np.empty(spare, np.int32),
        sizes=np.empty(spare, np.int32),
        found_bits=np.empty((spare + 1) * LANES, np.int64),
        found_items=np.empty(
            16 * batch + MOST_PER_NODE * (attributes + ITEMS_PER_VECTOR), np.int32
        ),
    )
