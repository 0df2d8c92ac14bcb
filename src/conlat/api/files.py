"""Reading contexts and stored results."""

import logging
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from conlat.core.context import Context
from conlat.core.crosstable import NamesColumn, cross_table, has_pair_header, names_place, pair_list
from conlat.core.grid import Grid, is_frame
from conlat.core.names import listed_names
from conlat.errors import ConlatError, InputError, unknown
from conlat.formats import grids
from conlat.formats.contexts import READERS, read_context
from conlat.formats.source import Source, is_folder, load, local_path

Chosen = Iterable[object] | str | None


def read(
    path: Any,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool = True,
    names: NamesColumn = None,
    scale: Any = None,
    drop: Chosen = None,
    keep: Chosen = None,
) -> Any:
    """Read a `Context` from a file, or whatever a ``.conlat`` file or a folder of parts holds.

    Parameters
    ----------
    path
        A file, which may be gzipped; "-" for standard input; or a data frame.
    format
        cxt, cex, oal, slf, fimi, json, csv, tsv, xlsx, parquet, conlat, "baskets" for CSV rows that
        list items, or "pairs" for a table with
        a row for each cross. By default, the extension or the content tells.
    encoding
        The text's encoding. By default UTF-8, or else detected.
    sheet
        The sheet of a workbook, by name or by number from 1.
    header
        False if a table's first row is data.
    names
        The column that names a table's objects, or False for none. By default it is the first,
        unless that has a header and holds only yes and no.
    scale
        For a many-valued table: "auto", or any other choice that `scale` takes.
    drop, keep
        Attributes, or columns of a table, to leave out or to keep alone.

    Raises
    ------
    InputError
        If the file is malformed. It names the file, the line and the cause.

    Examples
    --------
    >>> read("examples/animals.csv", keep=["flies", "swims"]).shape
    (7, 2)
    """
    dropped, kept = _listed(drop) or [], _listed(keep)
    if isinstance(path, str | os.PathLike) and is_folder(path):
        from conlat.formats.folder import Folder

        try:
            folder = Folder(Path(os.path.realpath(local_path(path))))
        except OSError as error:
            raise InputError(error.strerror or str(error), os.fspath(path)) from None
        return _narrowed(folder, dropped, kept)
    table = open_table(path, format, encoding)
    if isinstance(table, Source) and table.format not in (*grids.FORMATS, "pairs"):
        if scale is not None or names is not None or sheet is not None or not header:
            raise table.error(
                f"this is a {table.format} file; "
                "--scale, --names, --sheet and --no-header are for tables"
            )
        return _narrowed(_read_other(table), dropped, kept)
    if format == "pairs":
        return _narrowed(Context(*pair_list(_pair_grid(table, sheet, header))), dropped, kept)
    grid = grids.read_grid(table, sheet=sheet, header=header)
    if scale is None and has_pair_header(grid):
        return _narrowed(Context(*pair_list(grid)), dropped, kept)
    # Columns go before their cells are read, so that a column of remarks is no error.
    columns = set(grid.header)
    unwanted, dropped = columns.intersection(dropped), [n for n in dropped if n not in columns]
    wanted = kept if kept is not None and columns.issuperset(kept) else None
    if scale is not None:
        from conlat.api.scaling import scale_grid

        context = scale_grid(grid, scale, names, unwanted, wanted)
        return _narrowed(context, dropped, kept if wanted is None else None)
    for name in [*dropped, *(kept or ())]:
        if name not in columns:
            raise unknown("attribute", name, grid.header)
    return _narrowed(
        _cross_table(grid, names, unwanted, wanted),
        [],
        kept and [n for n in kept if n not in unwanted],
    )


def open_table(table: Any, format: str | None, encoding: str | None) -> Any:
    """Load a path, or pass on a data frame or a loaded `Source`."""
    if isinstance(table, str | os.PathLike):
        return load(table, format=format, encoding=encoding)
    if not isinstance(table, Source) and not is_frame(table):
        raise ConlatError(f"expected a path or a data frame, not a {type(table).__name__}")
    return table


def _listed(names: Chosen) -> list[str] | None:
    return None if names is None else list(dict.fromkeys(listed_names(names)))


def _read_other(source: Source) -> Any:
    if source.format == "conlat":
        from conlat.formats import native

        return native.read(source)
    if source.format not in READERS:
        raise unknown("input format", source.format, [*READERS, *grids.FORMATS, "pairs", "conlat"])
    return read_context(source)


def _pair_grid(table: Any, sheet: str | int | None, header: bool) -> Grid:
    if isinstance(table, Source):
        table = replace(table, stated="")
    grid = grids.read_grid(table, sheet=sheet, header=header)
    if grid.header_line is None or has_pair_header(grid):
        return grid
    if any(name in column.values for name, column in zip(grid.header, grid.columns, strict=True)):
        raise grid.error(
            "the header's names recur as data; if there is no header, give --no-header"
        )
    logging.getLogger("conlat").warning(
        "%s: reading %s as the header; if it is a pair, give --no-header.", grid.source, grid.header
    )
    return grid


def _cross_table(
    grid: Grid, names: NamesColumn, unwanted: set[str], wanted: list[str] | None
) -> Context:
    place = names_place(grid, names)
    if place is not None and grid.header[place] in unwanted:
        place = None
    needed = set(grid.header if wanted is None else wanted) - unwanted
    chosen = [at for at, name in enumerate(grid.header) if at == place or name in needed]
    return Context(*cross_table(grid.take(chosen), place is not None and grid.header[place]))


def _narrowed(value: Any, dropped: list[str], kept: list[str] | None) -> Any:
    if not dropped and kept is None:
        return value
    if not isinstance(value, Context):
        raise ConlatError("--drop and --keep are for a context; this file holds something else")
    narrow = value.drop(dropped) if dropped else value
    return narrow if kept is None else narrow.keep(name for name in kept if name not in dropped)
