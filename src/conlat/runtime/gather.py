"""Gathers a run's chunks into whole arrays, stopping before memory runs out."""

from collections.abc import Iterable

import numpy as np

from conlat.runtime import memory
from conlat.runtime.job import Chunk, Step
from conlat.runtime.spans import spans

REMEDIES = (
    "Raise min_support (--min-support), set a limit (--limit), only count (conlat.count, --count), "
    "or take the results in batches (conlat.stream, or `conlat concepts -o FOLDER/`)."
)
OTHER_REMEDIES = "Raise min_support (--min-support), or set a limit (--limit)."
"""For results other than concepts, which have no count and no stream."""


class _Growing:
    """An array that is appended to.

    Fresh memory costs as much as finding concepts does, but only once it is touched. So this
    reserves generously, to copy seldom.
    """

    def __init__(self, first: np.ndarray) -> None:
        self._array, self._length = first, len(first)

    def extend(self, rows: np.ndarray) -> None:
        end = self._length + len(rows)
        if end > len(self._array):
            capacity, row_bytes = 8 * end, max(rows[:1].nbytes, 1)
            if capacity * row_bytes > memory.TRIVIAL:
                capacity = max(min(capacity, memory.available() // 2 // row_bytes), end + end // 4)
            old, self._array = self._array, np.empty((capacity, *rows.shape[1:]), self._array.dtype)
            for first, stop in spans(0, self._length, memory.TRIVIAL // row_bytes + 1):
                self._array[first:stop] = old[first:stop]  # in pieces, for Ctrl-C's sake
        self._array[self._length : end] = rows
        self._length = end

    def finish(self) -> np.ndarray:
        if self._length < len(self._array):
            self._array.resize((self._length, *self._array.shape[1:]), refcheck=False)
        return self._array


def gather(steps: Iterable[Step], noun: str = "concepts", remedies: str = REMEDIES) -> Chunk:
    """Join the chunks of some steps. With no chunk at all, return an empty tuple."""
    arrays: list[_Growing] = []
    found = size = checked = 0
    for step in steps:
        found += step.found
        size += sum(array.nbytes for array in step.chunk)
        if size > checked:
            # Growing holds the result twice for a moment; more arrives before the next check.
            checked = size + size // 8
            memory.require(size + size // 2, f"The result, past {found:,} {noun},", remedies)
        if not arrays:
            arrays = [_Growing(array) for array in step.chunk]
        elif step.chunk:
            for array, rows in zip(arrays, step.chunk, strict=True):
                array.extend(rows)
    return tuple(array.finish() for array in arrays)
