"""FIMI transactions: a line of items for each object."""

import numpy as np

from conlat.core.context import Context
from conlat.core.sets import Lists
from conlat.kernels.fimi import parse_numbers


def read(data: bytes, source: str) -> Context:
    """Read a context whose objects are named by line number."""
    text = np.frombuffer(data if data.endswith(b"\n") or not data else data + b"\n", np.uint8)
    starts, numbers = (
        np.zeros(data.count(b"\n") + 2, np.int64),
        np.empty(len(text) // 2 + 1, np.int32),
    )
    lines = parse_numbers(text, starts, numbers)
    if lines < 0 or numbers[: starts[lines]].max(initial=0) > len(text) + 1_000_000:
        return Context(
            {number: line.split() for number, line in enumerate(data.decode().splitlines(), 1)}
        )
    numbers = numbers[: starts[lines]]
    columns = Lists(starts[: lines + 1], numbers, numbers.max(initial=0) + 1).transpose()
    used = np.flatnonzero(columns.sizes)
    return Context(
        columns.take(used).without_repeats().transpose(), range(1, lines + 1), used.tolist()
    )
