"""Transactions, as FIMI or CSV: a line of items for each object."""

import logging
import re
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

import numpy as np

from conlat.core.context import Context
from conlat.core.grid import Column
from conlat.core.records import Members
from conlat.core.sets import Lists
from conlat.formats.delimited import numbered_rows
from conlat.formats.source import Source
from conlat.formats.spans import LARGE, distinct_spans, words
from conlat.formats.template import Slot, Template
from conlat.kernels.fimi import parse_numbers, split_words

_NUMBER = re.compile(r"0|[1-9][0-9]*")
_PRINTED_ROW = re.compile(r"  [X.]$")
_BYTES_AT_ONCE, _ROWS_AT_ONCE = 4 << 20, 1 << 14


def read(source: Source) -> Context:
    """Read a context whose objects are named by line number. Numbers are sorted, words are not."""
    is_small = len(source.data) < LARGE // 16
    rows, items = _split(source) if is_small else _numbers(source.utf8) or _words(source)
    if items and isinstance(items[0], str):
        _check_words(items, source)
        _refuse_printed_table(items, source)
        if all(map(_NUMBER.fullmatch, items)):
            order = sorted(range(len(items)), key=lambda at: (len(items[at]), items[at]))
            rows = Lists(rows.starts, np.argsort(order)[rows.items], rows.width)
            items = [items[at] for at in order]
    return Context(_sorted(rows), range(1, len(rows) + 1), items)


def read_baskets(source: Source) -> Context:
    """Read CSV with no header, in which each row lists an object's items."""
    rows, items = _coded([list(filter(str.strip, cells)) for _, cells in numbered_rows(source)])
    return Context(_sorted(rows), range(1, len(rows) + 1), items)


def _split(source: Source) -> tuple[Lists, Sequence[str]]:
    return _coded([line.split() for line in source.lines()])


def _coded(lines: list[list[str]]) -> tuple[Lists, Sequence[str]]:
    codes, items, _ = Column.of([item for line in lines for item in line])
    return Lists.from_sizes(np.array(list(map(len, lines)), np.int64), codes, len(items)), items


def _numbers(data: bytes) -> tuple[Lists, Sequence[Any]] | None:
    text, starts = np.frombuffer(data, np.uint8), np.zeros(data.count(b"\n") + 1, np.int64)
    numbers, line = np.empty(len(text) // 2 + 1, np.int32), 0
    for span in _whole_lines(data):
        if (lines := parse_numbers(text[span], starts[line:], numbers)) < 0:
            return None
        line += lines
    numbers = numbers[: starts[-1]]
    if (largest := int(numbers.max(initial=0))) > len(data):
        return None
    is_used = np.zeros(largest + 1, bool)
    is_used[numbers] = True
    codes = (np.cumsum(is_used, dtype=np.int32) - 1)[numbers]
    items = np.flatnonzero(is_used).tolist()
    return Lists(starts, codes, len(items)), items


def _words(source: Source) -> tuple[Lists, list[str]]:
    data = source.utf8
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.isascii():
        data = re.sub(r"[^\S\n ]", " ", data.decode()).encode()
    code_of: dict[str, int] = {}
    families, room = [], np.empty(0, np.int64)
    for span in _whole_lines(data):
        piece = data[span]
        room = room if len(room) > len(piece) else np.empty(2 * len(piece), np.int64)
        line_ends = np.zeros(piece.count(b"\n") + 1, np.int64)
        bounds = room[: split_words(np.frombuffer(piece, np.uint8), room, line_ends[1:])]
        codes, *spans = distinct_spans(piece, bounds[::2].copy(), bounds[1::2].copy())
        known = [code_of.setdefault(word, len(code_of)) for word in words(piece, *spans)]
        families.append(Lists(line_ends, np.array(known, np.int32)[codes], len(code_of)))
    return Lists.concatenate(families), list(code_of)


def _whole_lines(data: bytes) -> Iterator[slice]:
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + _BYTES_AT_ONCE) + 1 or len(data)
        yield slice(start, end)
        start = end


def _check_words(items: Sequence[str], source: Source) -> None:
    joined = " ".join(items)
    if "\0" in joined:
        raise source.error("this is not text, nor any format that conlat reads")
    if found := re.search(r"[,;][^ ]*", joined):
        logging.getLogger("conlat").warning(
            "%s: only blanks separate items, so %r is part of one. "
            "For items between commas, give --input-format baskets; for a table, csv.",
            source.name,
            found[0][:40],
        )


def _refuse_printed_table(items: Sequence[str], source: Source) -> None:
    """One command's table, piped to another, would pass for baskets of "X" and "."."""
    if source.stated or not {"X", "."}.intersection(items):
        return
    header, *rows = source.lines()
    if header[:2] == "  " and rows and all(_PRINTED_ROW.search(row) for row in rows if row):
        raise source.error(
            "this is a cross table as it is printed for reading; "
            "give --format cxt to the command that wrote it, or separate its cells by commas"
        )


def _sorted(rows: Lists) -> Lists:
    if rows.is_sorted():
        return rows
    # Blocks keep the sorting in the cache, if they outweigh the attributes.
    step = max(len(rows) * max(1 << 18, 4 * rows.width) // len(rows.items), 1)
    blocks = (rows.take(slice(start, start + step)) for start in range(0, len(rows), step))
    return Lists.concatenate([block.sorted().without_repeats() for block in blocks])


def write(context: Context, file: BinaryIO) -> None:
    """Write the crosses. Attributes are numbered from 1, unless their names are numbers."""
    is_numbered = all(map(_NUMBER.fullmatch, context.attributes))
    items = context.attributes if is_numbered else map(str, range(1, context.shape[1] + 1))
    logging.getLogger("conlat").warning(
        "FIMI holds no names, nor attributes that no object has: objects become lines%s.",
        "" if is_numbered else ", and attributes are numbered from 1",
    )
    template = Template([Slot("", " ", items)], "\n")
    for start in range(0, len(context.rows), _ROWS_AT_ONCE):
        rows = context.rows.take(slice(start, start + _ROWS_AT_ONCE))
        file.write(template.fill([Members(rows)], len(rows)))
