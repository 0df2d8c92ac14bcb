"""A hash table from 64-bit fingerprints to indices."""

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import Buffer, prefetch, raw

_LOOKAHEAD = 16


@inline
def slot_of(table: Buffer, mask: int, key: int) -> int:
    """Find a key's slot, or the empty one where it belongs. A slot is (key, index + 1)."""
    slot = key & mask
    while table[slot + 1] != 0 and table[slot] != key:
        slot = (slot + 2) & mask
    return slot


@kernel
def look_up(table: Buffer, keys: Buffer, found: Buffer, first_new: int) -> None:
    """Find each key's index, or -1. If ``first_new >= 0``, enter unknown key i as first_new + i.

    The table's length is a power of two, and it always keeps an empty slot.
    """
    slots, mask = raw(table), len(table) - 2
    for index in range(len(keys)):
        if index + _LOOKAHEAD < len(keys):
            prefetch(slots, keys[index + _LOOKAHEAD] & mask)
        slot = slot_of(slots, mask, keys[index])
        if first_new >= 0 and slots[slot + 1] == 0:
            slots[slot], slots[slot + 1] = keys[index], first_new + index + 1
        found[index] = slots[slot + 1] - 1
