"""Finds the table in a CSV file or a sheet: its header, its columns and its rows."""

import io
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from conlat.core.display import counted
from conlat.core.grid import Column, Grid, frame_grid
from conlat.errors import optional
from conlat.formats import delimited, spans
from conlat.formats.header import Row, find_header, unnamed
from conlat.formats.source import Source
from conlat.runtime import memory

__all__ = ["FORMATS", "Row", "grid_of", "read_grid", "read_rows"]

FORMATS = ("csv", "tsv", "xlsx", "parquet")
_PROBED_ROWS = 200


def read_rows(source: Source, sheet: str | int | None = None) -> list[Row]:
    """Read every row of a CSV file or a sheet, empty ones too, for a layout that no grid fits."""
    if source.format == "xlsx":
        from conlat.formats.sheets import sheet_rows

        return [Row(*row) for row in enumerate(sheet_rows(source, sheet), 1)]
    return [Row(*row) for row in delimited.numbered_rows(source)]


def read_grid(table: Any, *, sheet: str | int | None = None, header: bool = True) -> Grid:
    """Read the table in a `Source` (CSV, TSV, xlsx or Parquet) or in a data frame."""
    if not isinstance(table, Source):
        return frame_grid(table)
    if table.format == "parquet":
        return _parquet_grid(table)
    if table.format != "xlsx" and len(table.data) >= spans.LARGE:
        if (grid := _large_grid(table, header)) is not None:
            return grid
        memory.require(
            40 * len(table.data), f"Reading {table.name}", "Give each row the same number of cells."
        )
    return grid_of(read_rows(table, sheet), table, header=header)


def _large_grid(source: Source, header: bool) -> Grid | None:
    """Read a CSV file by kernels, unless it is irregular."""
    from conlat.formats.large_csv import read_body

    rows = (Row(*row) for row in delimited.numbered_rows(source))
    head = list(islice((row for row in rows if any(map(str.strip, row.cells))), _PROBED_ROWS))
    separator = delimited.separator_of(source.text)
    if len(head) < _PROBED_ROWS or not separator.isascii():
        return None
    start, names = find_header(head, source, header)
    if start == len(head):
        return None
    body = read_body(source, separator, head[start].line, len(names))
    if isinstance(body, int):
        odd = (Row(*row) for row in islice(delimited.numbered_rows(source, body), 1))
        _columns([row for row in odd if row.filled], len(names), source)
        return None
    header_line = head[start - 1].line if header else None
    return without_margins(
        Grid(names, body.columns, body.lines, source.name, header_line, body.blank_lines)
    )


def grid_of(rows: Iterable[Row], source: Source, *, header: bool = True) -> Grid:
    """Make a grid of rows. Its header is the first full row, and a title above it is skipped."""
    body: list[Row] = []
    blank: list[int] = []
    for row in rows:
        if any(map(str.strip, row.cells)):
            body.append(row)
        elif len(row.cells) > 1:
            blank.append(row.line)
    if not body:
        raise source.error("the file is empty; it needs a header and rows")
    start, names = find_header(body[:_PROBED_ROWS], source, header)
    header_line, body = body[start - 1].line if header else None, body[start:]
    cells = _columns(body, len(names), source)
    grid = Grid(
        names,
        [Column.of(column) for column in cells],
        [row.line for row in body],
        source.name,
        header_line,
        [line for line in blank if body and body[0].line < line < body[-1].line],
    )
    return without_margins(grid)


def _columns(body: list[Row], width: int, source: Source) -> list[tuple[str, ...]]:
    for line, cells in body:
        if len(cells) != width and (len(cells) < width or any(map(str.strip, cells[width:]))):
            remedy = (
                "fill in the rest, or check whether the file was cut short"
                if len(cells) < width
                else "put quotes around a cell that holds the separator"
            )
            if sum(len(row.cells) != width for row in body) > 1:
                remedy += ". If each row lists an object's items, give --input-format baskets"
            raise source.error(
                f"the row has {counted(len(cells), 'cell')}, not {width:,}; {remedy}", line
            )
    return list(zip(*(row.cells for row in body), strict=False))[:width] or [()] * width


def without_margins(grid: Grid) -> Grid:
    """Drop the columns that have neither name nor values, and see that the others have names."""
    if grid.header_line is None:
        return replace(grid, header=[str(place + 1) for place in range(len(grid.header))])
    kept = [at for at, name in enumerate(grid.header) if name or any(grid.columns[at].values)]
    for place in kept[1:]:
        if not grid.header[place]:
            raise grid.error(unnamed(place))
    return grid.take(kept)


def _parquet_grid(source: Source) -> Grid:
    pa, parquet = (optional(name, "Reading Parquet") for name in ("pyarrow", "pyarrow.parquet"))
    try:
        table = parquet.read_table(io.BytesIO(source.data))
    except (pa.ArrowException, OSError) as error:
        raise source.error(f"this is not a whole Parquet file ({error})") from None
    return replace(frame_grid(table), source=source.name, lines=range(1, len(table) + 1))
