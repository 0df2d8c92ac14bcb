"""Gathers a run's chunks into whole arrays, stopping before memory runs out."""

from collections.abc import Iterable

import numpy as np

from conlat.runtime import memory
from conlat.runtime.job import Chunk, Step

REMEDIES = (
    "Raise min_support (--min-support), set a limit (--limit), only count (conlat.count, --count), "
    "or take the results in batches (conlat.stream, or `conlat concepts -o FILE`)."
)


def gather(steps: Iterable[Step], noun: str = "concepts", remedies: str = REMEDIES) -> Chunk:
    """Join the chunks of some steps. With no chunk at all, return an empty tuple."""
    chunks: list[Chunk] = []
    found = size = checked = 0
    for step in steps:
        if not step.chunk:
            continue
        chunks.append(step.chunk)
        found += step.found
        size += sum(array.nbytes for array in step.chunk)
        if size > checked:
            # Joining needs as much again. The margin covers what arrives before the next check.
            checked = size + size // 8
            memory.require(2 * checked - size, f"The result, past {found:,} {noun},", remedies)
    if len(chunks) == 1:
        return chunks[0]
    return tuple(np.concatenate(arrays) for arrays in zip(*chunks, strict=True))
