"""Numbering packed intents, and finding them again."""

import numpy as np

from conlat.core.sets import as_buffer
from conlat.errors import TooLargeError
from conlat.kernels.fuzzy.index import look_up
from conlat.runtime import memory

MAX_KEYS = 2**31 - 1
REMEDIES = (
    "Raise min_support (--min-support), stop at a max_depth (--max-depth), use a shorter chain or "
    "a hedge, or do without covers (conlat.fuzzy.count or stream, `conlat fuzzy concepts`)."
)
_BATCH = 1 << 20
"""Keys entered between two chances for Ctrl-C."""


def check_size(concepts: int) -> None:
    """Refuse more concepts than covers can number."""
    if concepts > MAX_KEYS:
        raise TooLargeError(f"A lattice holds at most {MAX_KEYS:,} concepts. {REMEDIES}")


class KeyIndex:
    """Distinct keys, numbered in the order of their arrival."""

    def __init__(self, words: int, room: int = 0) -> None:
        self._words, self._count = words, 0
        self._allocate(room)

    @classmethod
    def of(cls, keys: np.ndarray) -> "KeyIndex":
        index = cls(keys.shape[1], len(keys))
        index._add_all(keys)
        return index

    def _allocate(self, room: int) -> None:
        check_size(room)
        slots = 1 << max(room * 3 // 2, 15).bit_length()
        room = slots * 2 // 3
        memory.require(8 * (slots + room * self._words), f"An index of {room:,} concepts", REMEDIES)
        self._table = np.zeros(slots, np.int64)
        self._stored, self._count = np.empty((room, self._words), np.int64), 0

    def _add_all(self, keys: np.ndarray) -> None:
        for start in range(0, len(keys), _BATCH):
            self.add(keys[start : start + _BATCH])

    def __len__(self) -> int:
        return self._count

    @property
    def keys(self) -> np.ndarray:
        """The keys so far, by number. Later additions leave this array as it is."""
        return self._stored[: self._count]

    def _look_up(self, keys: np.ndarray, count: int) -> tuple[np.ndarray, int]:
        numbers, asked = np.empty(len(keys), np.int32), as_buffer(keys, np.int64).ravel()
        count = look_up(self._table, self._stored.ravel(), count, asked, self._words, numbers)
        return numbers, count

    def add(self, keys: np.ndarray) -> np.ndarray:
        """Return each key's number, which is the next one free if the key is new."""
        if self._count + len(keys) > len(self._stored):
            known = self.keys
            self._allocate(2 * len(known) + len(keys))
            self._add_all(known)
        numbers, self._count = self._look_up(keys, self._count)
        return numbers

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Return each key's number, or -1."""
        return self._look_up(keys, -1)[0]
