"""A trie of the premises found so far, each spelled as the path that the walk took to it."""

from conlat.kernels.hashing import slot_of
from conlat.kernels.jit import inline
from conlat.kernels.rules.state import NO_GAIN, Workspace
from conlat.kernels.simd import Buffer


@inline
def key_of(parent: int, attribute: int) -> int:
    """Scramble an edge. Both steps can be undone, so no two edges share a key."""
    key = ((parent << 31) + attribute) * 0x2545F4914F6CDD1D
    return key ^ ((key >> 32) & 0xFFFFFFFF)


@inline
def find_child(space: Workspace, mask: int, parent: int, attribute: int) -> int:
    """Return a node's child, or -1. `mask` is the table's length less 2."""
    return space.table[slot_of(space.table, mask, key_of(parent, attribute)) + 1] - 1


@inline
def make_child(space: Workspace, mask: int, parent: int, attribute: int) -> int:
    """Return a node's child, adding it if need be."""
    key, tally = key_of(parent, attribute), space.tally[0]
    slot = slot_of(space.table, mask, key)
    if space.table[slot + 1] == 0:
        node = space.nodes[tally.nodes]
        node.key, node.gain = key, NO_GAIN
        tally.nodes += 1
        space.table[slot], space.table[slot + 1] = key, tally.nodes
    return space.table[slot + 1] - 1


@inline
def store_gain(space: Workspace, words: int, gained: Buffer) -> int:
    """Append a set to `gains`, and return where it starts."""
    start = end = space.tally[0].gains
    for word in range(words - 1, -1, -1):
        space.gains[end], space.gains[end + 1] = word, gained[word]
        end += 2 * (gained[word] != 0)
    space.gains[end], space.tally[0].gains = -1, end + 1
    return start
