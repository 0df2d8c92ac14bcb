"""Makes a `Column` of many spans of UTF-8 text, with a Python string only for distinct words."""

import os
from collections.abc import Callable

import numpy as np

from conlat.core.cells import is_missing
from conlat.core.grid import Column, Spelled
from conlat.kernels.cells import number_cells

LARGE = 1 << 20
"""Text of fewer bytes is read sooner by Python than a kernel is compiled."""
_MANY_VALUES, _LONGEST_NUMBER = 256, 32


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
    codes, starts, ends = distinct_spans(data, starts, ends)
    if len(starts) > _MANY_VALUES and (numbers := _numbers(data, starts, ends)) is not None:
        texts = Spelled(len(starts), lambda at: data[starts[at] : ends[at]].decode().strip())
        return Column(codes, texts, numbers)
    merged = Column.of(list(map(clean, words(data, starts, ends))))
    return Column(
        codes if len(merged.values) == len(starts) else merged.codes[codes], merged.values
    )


def _numbers(data: bytes, starts: np.ndarray, ends: np.ndarray) -> np.ndarray | None:
    """Convert distinct cells in bulk, if all are plain numbers or missing."""
    sizes = ends - starts
    if (width := int(sizes.max())) > _LONGEST_NUMBER:
        return None
    text = np.frombuffer(data, np.uint8)
    is_odd = (text[ends - 1] - np.uint8(48) > 9) | (sizes == 0)  # a number ends with a digit
    if is_odd.sum() > _MANY_VALUES or not all(
        map(is_missing, words(data, starts[is_odd], ends[is_odd]))
    ):
        return None
    # Cells are read as windows of one width, from their end backwards so that none overruns.
    if (ends[~is_odd] < width).any():
        return None
    chars = np.lib.stride_tricks.sliding_window_view(text, width)[ends[~is_odd] - width]
    chars[np.arange(width) < (width - sizes[~is_odd])[:, None]] = ord(" ")
    opens_with_zero = (text[starts] == 48) & (
        text[np.minimum(starts + 1, ends)] - np.uint8(48) <= 9
    )
    is_whole = not (chars == ord(".")).any()
    if (
        (opens_with_zero & (sizes > 1)).any()
        or (is_whole and width > 15)
        or (chars == ord("_")).any()
    ):
        return None  # codes, such as 007
    numbers = np.full(len(starts), np.nan)
    try:
        numbers[~is_odd] = chars.view(f"S{width}").ravel().astype(float)
    except ValueError:
        return None
    return numbers
