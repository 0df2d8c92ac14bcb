"""Finding packed intents, by hash or in sorted order. Both compare whole keys."""

import numpy as np

from conlat.kernels.jit import inline, kernel
from conlat.kernels.simd import (
    LANES,
    Buffer,
    expect_short_loops,
    load,
    prefetch,
    raw,
    to_bits,
    trailing_zeros,
)

_LOOKAHEAD = 32
_NUMBER = (1 << 32) - 1
"""A slot has a key's number plus 1 in these bits, and a part of its hash in the others."""


@inline
def hash_of(keys: Buffer, key: int, words: int) -> int:
    state, word = np.uint64(0), 0
    while word < words:
        state = (state ^ np.uint64(keys[key + word])) * np.uint64(0x9E3779B97F4A7C15)
        state = (state ^ (state >> np.uint64(32))) * np.uint64(0xBF58476D1CE4E5B9)
        state ^= state >> np.uint64(29)
        word += 1
    return np.int64(state)  # type: ignore[return-value]


@inline
def are_equal(left: Buffer, left_key: int, right: Buffer, right_key: int, words: int) -> bool:
    word = 0
    while word < words and left[left_key + word] == right[right_key + word]:
        word += 1
    return word == words


@kernel
def look_up(
    table: Buffer, stored: Buffer, count: int, asked: Buffer, words: int, numbers: Buffer
) -> int:
    """Find each asked key's number. Return how many keys are stored after that.

    If ``count >= 0``, unknown keys join the `count` stored ones; otherwise their number is -1.
    The table's length is a power of two, and it always keeps an empty slot.
    """
    expect_short_loops()
    slots, known, keys, mask = raw(table), raw(stored), raw(asked), len(table) - 1
    for index in range(len(numbers)):
        if index + _LOOKAHEAD < len(numbers):
            prefetch(slots, hash_of(keys, (index + _LOOKAHEAD) * words, words) & mask)
        key = index * words
        code = hash_of(keys, key, words)
        slot, tag = code & mask, code & ~_NUMBER
        entry = slots[slot]
        while entry != 0:
            number = (entry & _NUMBER) - 1
            if entry & ~_NUMBER == tag and are_equal(known, number * words, keys, key, words):
                break
            slot = (slot + 1) & mask
            entry = slots[slot]
        if entry == 0 and count >= 0:
            for word in range(words):
                known[count * words + word] = keys[key + word]
            count += 1
            entry = slots[slot] = tag | count
        numbers[index] = (entry & _NUMBER) - 1
    return count


@inline
def precedes(left: Buffer, left_key: int, right: Buffer, right_key: int, words: int) -> bool:
    """Compare two keys, last word first."""
    word = words - 1
    while word > 0 and left[left_key + word] == right[right_key + word]:
        word -= 1
    return left[left_key + word] < right[right_key + word]


@inline
def find_near(known: Buffer, count: int, keys: Buffer, key: int, words: int, finger: int) -> int:
    """Find a key that is among `count` sorted ones, the sooner the nearer it is to `finger`."""
    if words == 1 and finger + LANES <= count:
        matches = to_bits(load(known, finger) == keys[key])
        if matches:
            return finger + trailing_zeros(matches)
    low, size = finger, LANES
    while low > 0 and precedes(keys, key, known, low * words, words):
        low, size = max(low - size, 0), 4 * size
    while low + size < count and not precedes(keys, key, known, (low + size) * words, words):
        low, size = low + size, 4 * size
    size = min(size, count - low)
    while size > 1:
        half = size >> 1
        low += half * (not precedes(keys, key, known, (low + half) * words, words))
        size -= half
    return low


@kernel
def find_sorted(stored: Buffer, asked: Buffer, words: int, covers: Buffer, fingers: Buffer) -> None:
    """Find keys that are all among some sorted ones.

    The first column of `covers` says which finger each search starts from, and takes the results.
    """
    expect_short_loops()
    known, keys, last, count = raw(stored), raw(asked), raw(fingers), len(stored) // words
    for index in range(len(covers)):
        finger = covers[index, 0]
        place = find_near(known, count, keys, index * words, words, last[finger])
        covers[index, 0] = last[finger] = place
