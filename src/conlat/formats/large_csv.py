"""Reads the body of a large CSV file by kernels. What is irregular is left to the csv module."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from conlat.core.grid import Column
from conlat.formats.source import Source
from conlat.formats.spans import column_of
from conlat.formats.tabular import unguarded
from conlat.kernels.cells import LINE, POSITION, ROWS, split_rows
from conlat.runtime import memory
from conlat.runtime.job import usable_cores
from conlat.runtime.progress import Progress
from conlat.runtime.threads import Threads

_BYTES_AT_ONCE = 8 << 20


class Body(NamedTuple):
    """The rows of a table."""

    columns: list[Column]
    lines: np.ndarray
    blank_lines: list[int]


def read_body(source: Source, separator: str, first_line: int, width: int) -> Body | int:
    """Read the rows from a line on, or return the line of the first that is irregular."""
    data = source.utf8
    *_, skipped = islice(re.finditer(rb"\A|\r\n?|\n", data), first_line)
    breaks = data.count(b"\n") + (data.count(b"\r") - data.count(b"\r\n") if b"\r" in data else 0)
    most = min(breaks, len(data) // width) + 1
    memory.require(most * (12 * width + 64), f"Reading {source.name}", "Split the file.")
    starts, lines = np.empty(most, np.int64), np.empty(most, np.int64)
    ends, state = np.empty((width, most), np.uint32), np.array([skipped.end(), first_line, 0])
    text = np.frombuffer(data, np.uint8)
    while state[POSITION] < len(data):
        until = min(int(state[POSITION]) + _BYTES_AT_ONCE, len(data))
        if not split_rows(text, ord(separator), until, state, starts, lines, ends):
            return int(state[LINE])
    starts, ends = starts[: state[ROWS]], ends[:, : state[ROWS]]

    def column(place: int) -> Column:
        opening = starts + ends[place - 1] + 1 if place else starts
        return column_of(data, opening, starts + ends[place], _unquoted)

    columns, pool = [], Threads(usable_cores())
    try:
        with Progress("columns read", width) as progress:
            for each in pool.map(column, range(width)):
                columns.append(each)
                progress.advance()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return _without_blank_rows(columns, lines[: state[ROWS]])


def _unquoted(cell: str) -> str:
    cell = cell.lstrip(" ")
    return unguarded(cell[1:-1].replace('""', '"') if cell.startswith('"') else cell)


def _without_blank_rows(columns: list[Column], lines: np.ndarray) -> Body:
    blank = np.arange(len(lines))
    for column in columns:
        if not len(blank):
            return Body(columns, lines, [])
        if column.numbers is None:
            empty = [code for code, value in enumerate(column.values) if not value]
        else:
            empty = [
                code
                for code in np.flatnonzero(np.isnan(column.numbers)).tolist()
                if not column.values[code]
            ]
        blank = blank[np.isin(column.codes[blank], empty)]
    kept = np.delete(np.arange(len(lines)), blank)
    between = lines[blank[blank < kept.max(initial=0)]].tolist()
    return Body([column.take(kept) for column in columns], lines[kept], between)
