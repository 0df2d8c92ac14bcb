"""Makes a `Column` of many spans of UTF-8 text, with a Python string only for distinct words."""

import os
from collections.abc import Callable

import numpy as np

from conlat.core.cells import as_number, is_code, is_missing
from conlat.core.grid import Column, Spelled
from conlat.kernels.cells import number_cells, parse_decimals

LARGE = 1 << 20
"""Text of fewer bytes is read sooner by Python than a kernel is compiled."""
_SAMPLE = 2048


def distinct_spans(
    data: bytes, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each span's code, and the start and the end of one span for each code."""
    codes, firsts = np.empty(len(starts), np.int32), np.empty(len(starts), np.int64)
    table, salt = np.zeros(2 << len(starts).bit_length(), np.int32), int.from_bytes(os.urandom(7))
    count = number_cells(np.frombuffer(data, np.uint8), starts, ends, salt, table, codes, firsts)
    return codes, starts[firsts[:count]], ends[firsts[:count]]


def words(data: bytes, starts: np.ndarray, ends: np.ndarray) -> list[str]:
    """Decode some spans."""
    return [
        data[start:end].decode() for start, end in zip(starts.tolist(), ends.tolist(), strict=True)
    ]


def column_of(
    data: bytes, starts: np.ndarray, ends: np.ndarray, clean: Callable[[str], str]
) -> Column:
    """Make a column whose cells are some spans, once `clean` has taken off their quotes."""
    _, *sample = distinct_spans(data, starts[:_SAMPLE], ends[:_SAMPLE])
    is_varied = (
        len(sample[0]) > _SAMPLE // 8 and _numbers(data, sample[0], sample[1], clean) is not None
    )
    if is_varied and (numbers := _numbers(data, starts, ends, clean)) is not None:
        texts = Spelled(len(starts), lambda at: clean(data[starts[at] : ends[at]].decode()).strip())
        return Column(np.arange(len(starts), dtype=np.int32), texts, numbers)
    codes, *spans = distinct_spans(data, starts, ends)
    merged = Column.of(list(map(clean, words(data, *spans))))
    return Column(
        codes if len(merged.values) == len(spans[0]) else merged.codes[codes], merged.values
    )


def _numbers(
    data: bytes, starts: np.ndarray, ends: np.ndarray, clean: Callable[[str], str]
) -> np.ndarray | None:
    """Read spans as numbers, if all are numbers or missing."""
    numbers = np.full(len(starts), np.nan)
    parse_decimals(np.frombuffer(data, np.uint8), starts, ends, numbers)
    unread = np.flatnonzero(np.isnan(numbers))
    codes, *spans = distinct_spans(data, starts[unread], ends[unread])
    others = []
    for text in map(clean, words(data, *spans)):
        others.append(np.nan if is_missing(text) else as_number(text))
        if others[-1] is None or is_code(text.strip()):
            return None
    numbers[unread] = np.array(others, float)[codes]
    return numbers
