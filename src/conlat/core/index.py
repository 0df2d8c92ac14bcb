"""Finding sets by their fingerprints."""

from itertools import count

import numpy as np

from conlat.core.order import are_within
from conlat.core.sets import Lists, Sets
from conlat.kernels import hashing
from conlat.runtime import memory

_BATCH = 1 << 16


def _salts(width: int, seed: int) -> np.ndarray:
    """Return a pseudo-random word for each item (SplitMix64; numpy.random is slow to import)."""
    state = (np.arange(1, width + 1, dtype=np.uint64) + np.uint64(seed << 32)) * 0x9E3779B97F4A7C15
    state = (state ^ (state >> 30)) * 0xBF58476D1CE4E5B9
    state = (state ^ (state >> 27)) * 0x94D049BB133111EB
    return (state ^ (state >> 31)).view(np.int64)


class SetIndex:
    """A hash table of a family of sets. It is exact: unequal members never share a fingerprint.

    Attributes
    ----------
    firsts
        For each set, the first one that equals it.
    salts
        A set's fingerprint is the sum of these over its items.
    """

    def __init__(self, sets: Sets) -> None:
        self.sets = sets
        slots = 1 << (len(sets) * 3 // 2).bit_length()
        memory.require(16 * slots, f"An index of {len(sets):,} sets", "Ask for a smaller result.")
        self._table = np.empty(2 * slots, np.int64)
        for seed in count():
            # Touching fresh memory is slow. In pieces, it does not hold up Ctrl-C.
            for start in range(0, 2 * slots, _BATCH):
                self._table[start : start + _BATCH] = 0
            self.salts = _salts(sets.width, seed)
            self.firsts = np.empty(len(sets), np.int32)
            if all(self._enter(start) for start in range(0, len(sets), _BATCH)):
                return

    def _enter(self, start: int) -> bool:
        batch = slice(start, start + _BATCH)
        members, firsts = self.sets.lists(batch), self.firsts[batch]
        hashing.look_up(self._table, members.sums(self.salts), firsts, start)
        repeats = np.flatnonzero(firsts != np.arange(start, start + len(firsts)))
        if not len(repeats):
            return True
        mine, theirs = members.take(repeats), self.sets.lists(firsts[repeats])
        # One set listed in two orders is no collision, and new salts would never part them.
        return mine == theirs or mine.transpose() == theirs.transpose()

    def find_keys(self, keys: np.ndarray) -> np.ndarray:
        """Find the member with each fingerprint, or -1. This is exact for members' fingerprints."""
        found = np.empty(len(keys), np.int32)
        hashing.look_up(self._table, keys, found, -1)
        return found

    def find(self, sets: Lists) -> np.ndarray:
        """Find the member equal to each set, or -1."""
        found = self.find_keys(sets.sums(self.salts))
        hits = np.flatnonzero(found >= 0)
        asked, stored = sets.take(hits), self.sets.lists(found[hits])
        both, places = Lists.concatenate([asked, stored]), np.arange(len(hits))
        is_equal = are_within(both, places, len(hits) + places) & (asked.sizes == stored.sizes)
        found[hits[~is_equal]] = -1
        return found


def equal_classes(sets: Sets) -> tuple[np.ndarray, np.ndarray]:
    """Group equal sets. Return the first set of each class, and the class of each set."""
    firsts = SetIndex(sets).firsts
    is_first = firsts == np.arange(len(sets))
    return np.flatnonzero(is_first), (np.cumsum(is_first) - 1)[firsts]
