"""The memory of a walk over premises. It persists from call to call, so a walk can be resumed."""

from typing import Any, NamedTuple

import numpy as np

from conlat.kernels.simd import Buffer


def _record(*fields: str) -> np.dtype[Any]:
    return np.dtype([(field, np.int64) for field in fields])


LEVEL = _record(
    "attribute",  # the one that led here; only lower ones may follow
    "intent",  # heap: the closed set, as words
    "first",  # heap: (attribute, witness) candidates, in rising order ...
    "kept",  # ... those before here were tried, and are handed down to later children ...
    "cursor",  # ... those from here on are still to be tried ...
    "last",  # ... up to here
    "rows",  # heap: a column for each word of the rows, then one of weights
    "stride",  # the distance between those columns
    "height",  # their used length, in whole vectors
    "end",  # heap: the first free place
    "node",  # its trie node, or -1 while it needs none
    "active",  # the end of its trie nodes in `Workspace.active_nodes`
)
NODE = _record(
    "key",  # of its parent and its attribute
    "gain",  # where its conclusion starts in `Workspace.gains`, or NO_GAIN or EVERYTHING
    "support",
)
TALLY = _record("depth", "settled", "nodes", "gains", "found", "premise_items", "conclusion_items")

NO_GAIN, EVERYTHING = 0, -1
NO_WITNESS = -1
FOLD = 8
"""A mask of children has at most this many words; further attributes wrap around."""


class Request(NamedTuple):
    attributes: int
    words: int
    min_support: int
    max_support: int
    """This and the rest concern generators only."""
    max_size: int
    proper: int
    """1 if a generator's conclusion leaves out what its subsets already give."""


class Workspace(NamedTuple):
    tally: Any
    levels: Any
    heap: Buffer
    blocks: Buffer
    """Where the last probe found rows."""
    closure: Buffer
    """This and the next three hold one set each, as words."""
    known: Buffer
    done: Buffer
    fresh: Buffer
    nodes: Any
    children: Buffer
    """For each node, the mask of its children's attributes."""
    table: Buffer
    """Finds a node by its key."""
    gains: Buffer
    """Sets as (word, bits) pairs, highest word first, each set ending in a word of -1."""
    active_nodes: Buffer
    active_children: Buffer
    """Their masks, in blocks of 8 nodes, so that one vector has the same word of each."""
    supports: Buffer
    """This and the rest are the output."""
    premise_sizes: Buffer
    premise_items: Buffer
    conclusion_sizes: Buffer
    conclusion_items: Buffer
