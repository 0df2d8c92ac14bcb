"""The passes over a whole lattice that one more object or attribute needs."""

import numpy as np

from conlat.kernels.jit import kernel
from conlat.kernels.simd import Buffer, popcount, raw


@kernel
def count_shared(words: Buffer, mask: Buffer, shared: Buffer, is_within: Buffer) -> None:
    """Count the bits that each row of words shares with a mask, and tell if those are all of it."""
    for row in range(len(shared)):
        count = outside = 0
        for word in range(len(mask)):
            count += popcount(words[row, word] & mask[word])
            outside |= words[row, word] & ~mask[word]
        shared[row], is_within[row] = count, outside == 0


@kernel
def follow_equals(edges: Buffer, inner: int, values: Buffer, parents: Buffer) -> None:
    """Point each node at a neighbour of the same value, along the edges that it is `inner` to.

    `edges` holds pairs. `parents` has a spare last entry, which takes the other writes.
    """
    ends, value, parent, spare = raw(edges), raw(values), raw(parents), len(parents) - 1
    for at in range(0, len(edges), 2):
        node, other = ends[at + inner], ends[at + 1 - inner]
        is_equal = -(value[node] == value[other])
        parent[(node & is_equal) | (spare & ~is_equal)] = other


@kernel
def edges_at(edges: Buffer, side: int, is_marked: Buffer, places: Buffer) -> int:
    """List the pairs whose end `side` is marked, and count them. `places` has one to spare."""
    ends, place, written = raw(edges), raw(places), 0
    for edge in range(len(edges) >> 1):
        place[written] = edge
        written += is_marked[np.uint32(ends[2 * edge + side])]
    return written
