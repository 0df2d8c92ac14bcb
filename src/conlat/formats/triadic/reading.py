"""Tells the triadic formats apart."""

import logging
import re
from itertools import starmap

from conlat.errors import ConlatError
from conlat.formats import grids, native
from conlat.formats.delimited import numbered_rows
from conlat.formats.source import Source, format_of
from conlat.formats.triadic import miners, sheet
from conlat.theories.triadic.context import TriadicContext
from conlat.theories.triadic.incidence import in_named_order

_MINER_LINE = re.compile(r"\s*[^\s,;|]+ +[^\s,;|]+ +[^\s,;|]+(, ?[^\s,;|]+)*\s*[\r\n]")


def _format(source: Source) -> str:
    if source.stated or source.format not in ("csv", "fimi") or format_of(source.name) == "csv":
        return source.format
    is_named = format_of(source.name) == "data" and not re.match(r"\s*[^\s,;]*[,;]", source.text)
    opening = source.text[:65536] + "\n"
    return "data" if is_named or source.format == "fimi" or _MINER_LINE.match(opening) else "csv"


def _read_table(source: Source, page: str | int | None, header: bool) -> TriadicContext:
    if source.format == "xlsx":
        if sheet.is_sheet(rows := grids.read_rows(source, page)):
            return sheet.read(rows, source)
        grid = grids.grid_of(rows, source, header=header)
    elif source.format != "parquet" and sheet.is_sheet(starmap(grids.Row, numbered_rows(source))):
        return sheet.read(grids.read_rows(source), source)
    else:
        grid = grids.read_grid(source, header=header)
    context = TriadicContext(grid := in_named_order(grid))
    if grid.header_line is not None:
        # A first triple that was taken for the header would be lost.
        looks_used = any(
            name in names for name, names in zip(grid.header, context.axes, strict=True)
        )
        logging.getLogger("conlat").log(
            logging.WARNING if looks_used else logging.INFO,
            "%s: the columns are %r (objects), %r (attributes) and %r (conditions).%s",
            source.name,
            *grid.header,
            " If that is a triple, give --no-header (header=False)." * looks_used,
        )
    return context


def read_context(source: Source, page: str | int | None, header: bool) -> TriadicContext:
    """Read a triadic context in any format; `page` is the sheet of a workbook."""
    format = _format(source)
    if format in grids.FORMATS:
        return _read_table(source, page, header)
    if format == "json":
        return miners.read_json(source)
    if format == "data":
        return miners.read_lines(source)
    if format != "conlat":
        raise ConlatError(
            f"{source.name}: {format} is no triadic format; use csv, tsv, xlsx, parquet, json, "
            "data or conlat"
        )
    stored = native.read(source)
    if not isinstance(context := getattr(stored, "context", stored), TriadicContext):
        raise source.error("it holds no triadic context; open it with conlat.read")
    return context
