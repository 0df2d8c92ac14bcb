"""The context as the cover builder sees it, and the stack that it works on."""

from typing import Any, NamedTuple

import numpy as np

from conlat.kernels.simd import LANES, Buffer, aligned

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
        aligned(attributes + 3 * LANES), aligned(attributes + 3 * LANES),
        np.empty(batch + attributes, np.int64), np.empty(batch + attributes, np.int32),
    )  # fmt: skip
