"""Reading and writing triadic contexts."""

import os
from functools import partial
from typing import Any

from conlat.api import output
from conlat.api.sinks import Stream
from conlat.core.records import Records
from conlat.errors import ConlatError
from conlat.formats import native
from conlat.formats.source import PathLike, load
from conlat.formats.triadic import miners
from conlat.formats.triadic.reading import read_context
from conlat.formats.triadic.sheet import rows_of
from conlat.theories.triadic.context import TriadicContext


def read(
    path: PathLike,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool = True,
) -> TriadicContext:
    """Read a triadic context.

    Parameters
    ----------
    path
        A table of triples or a sheet with conditions over attributes (csv, tsv, xlsx; triples as
        parquet too), Lattice Miner's json, triadic-miner's lines (data), a conlat file, or "-".
    format, encoding
        By default, what the extension and the content tell.
    sheet
        The sheet of a workbook, by name or by number from 1.
    header
        Whether a table of triples starts with the names of its columns.

    Raises
    ------
    InputError
        If the file is not a triadic context. The message names the line.

    Examples
    --------
    >>> read("examples/shopping.csv").shape
    (4, 4, 3)
    """
    if not isinstance(path, str | os.PathLike):
        raise ConlatError(f"read takes a path, not a {type(path).__name__}; use triadic.Context")
    return read_context(load(path, format=format, encoding=encoding), sheet, header)


def as_triadic(source: Any) -> TriadicContext:
    """Return a triadic context, read from a path or made of a table if need be."""
    if isinstance(source, str | os.PathLike):
        return read(source)
    return source if isinstance(source, TriadicContext) else TriadicContext(source)


def write(
    context: Any, path: PathLike, *, format: str | None = None, as_sheet: bool = False
) -> None:
    """Write a triadic context, with its order and its unused elements.

    Parameters
    ----------
    context
        A triadic context. A result is passed on to `conlat.write`.
    path
        A file, or "-" for standard output.
    format
        By default, what the extension names: csv, tsv, xlsx, tex, table, json, data or conlat.
    as_sheet
        Whether a table has conditions over attributes, rather than a row for each triple.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "owl.data")
    >>> write({"owl": {"hunts": ["dusk", "night"]}}, path)
    >>> print(path.read_text(), end="")
    owl hunts dusk,night
    """
    if isinstance(context, Records | Stream):
        output.write(context, path, format=format)
        return
    context = as_triadic(context)
    writers = output.table_writers(partial(rows_of, context) if as_sheet else context.to_rows)
    if not as_sheet:
        writers["json"] = output.json_writer(context.to_json)
        writers["data"] = partial(miners.write_lines, context)
        writers["conlat"] = partial(native.write, context)
    output.write_with(writers, output.output_format(path, format), path)
