"""Writing contexts and results to files."""

import logging
import os
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, BinaryIO

from conlat.api.inputs import as_context
from conlat.api.sinks import Stream
from conlat.core.context import Context
from conlat.core.lattice import Lattice
from conlat.core.records import Records
from conlat.errors import ConlatError
from conlat.formats import native, tabular
from conlat.formats.export import Export
from conlat.formats.source import PathLike, format_named, format_of, is_folder
from conlat.formats.target import atomic_write

Writer = Callable[[BinaryIO], object]

PICTURES = ("svg", "png", "pdf", "html", "tex", "tikz", "dot")
_BINARY = ("xlsx", "parquet", "conlat", "png", "pdf")
_TERMINAL_OBJECTS = 12
"""How much of an extent a table shows in a terminal."""


def write(
    value: Any,
    path: PathLike,
    *,
    format: str | None = None,
    extents: bool = True,
    workers: int | None = None,
    **options: Any,
) -> None:
    """Write a context, a result or a stream of results. A failure leaves an old file whole.

    Parameters
    ----------
    value
        What to write. A stream is written as it comes, in bounded memory.
    path
        A file, which is packed if its name ends in ``.gz``, or "-" for standard output. A
        name that ends in "/" is a folder of Parquet parts, which takes a stream; if writing it is
        interrupted, the same call goes on from where it was.
    format
        By default, what the extension names. For a context: cxt, csv, tsv, xlsx, fimi, cex, slf,
        json, tex, table or conlat. For a result: json, jsonl, csv, tsv, parquet,
        itemsets, graphml, xlsx, tex, table or conlat. A lattice is drawn as svg, png, pdf, html,
        tex or dot; its LaTeX table is "tabular".
    extents
        Whether a result's extents are written. They are often most of its size.
    workers
        Threads that format a result; by default all cores.
    options
        For a picture, the options of `draw`.

    Raises
    ------
    ConlatError
        If the format cannot hold the value, such as a name with a line break.

    Examples
    --------
    >>> import conlat, pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "birds.itemsets")
    >>> write(conlat.concepts({"duck": ["flies", "swims"], "owl": ["flies"]}), path)
    >>> print(path.read_text(), end="")
    flies (2)
    flies swims (1)
    """
    if not isinstance(path, str | os.PathLike):
        raise ConlatError(f"write's second argument is a path, not a {type(path).__name__}")
    if format in (None, "parquet") and not options and is_folder(path):
        from conlat.api.folders import write_folder

        write_folder(value, path, extents=extents)
        return
    chosen = output_format(path, format)
    if _is_drawn(value, chosen):
        _draw(value, path, chosen, options)
        return
    if options:
        raise ConlatError(
            f"{next(iter(options))!r} is no option for {chosen}; "
            "a picture, such as a lattice written to .svg, takes the options of draw"
        )
    if isinstance(value, Records | Stream):
        writers = _result_writers(value, chosen, extents, workers)
    elif _is_other(value):
        writers = _other_writers(value)
    else:
        from conlat.formats.contexts import context_writers

        writers = context_writers(as_context(value))
    write_with(writers, chosen, path)


def output_format(path: PathLike, format: str | None) -> str:
    """Return the format that is asked for, by name or else by the file's extension."""
    if is_folder(path):
        raise ConlatError(
            f"{os.fspath(path)} is a folder, which takes only Parquet parts, "
            "from `conlat concepts` or conlat.stream; name a file instead"
        )
    chosen = format_named(format) if format else "table" if path == "-" else format_of(path)
    if not chosen:
        raise ConlatError(f"{os.fspath(path)} has no extension; add one, or give --format")
    return "table" if chosen == "txt" else chosen


def write_with(writers: dict[str, Writer], format: str, path: PathLike) -> None:
    """Write a file with the writer of a format."""
    if format in PICTURES and format not in writers:
        raise ConlatError(f"only a lattice is drawn as {format}; use `lattice` to make one")
    if format not in writers:
        raise ConlatError(f"cannot write this as {format!r}; choose from {', '.join(writers)}")
    with atomic_write(path) as file:
        if format in _BINARY and file.isatty():
            raise ConlatError(f"{format} is not text; name a file with -o")
        writers[format](file)


def table_writers(rows: Callable[[], tabular.Rows]) -> dict[str, Writer]:
    """Return a writer for each format that holds a plain table."""

    def write_as(format: str, file: BinaryIO) -> None:
        tabular.write_table(rows(), file, format)

    writers: dict[str, Writer] = {format: partial(write_as, format) for format in tabular.FORMATS}
    return writers | {"tabular": writers["tex"]}


def json_writer(value: Callable[[], Any]) -> Writer:
    """Return a writer of one JSON value."""
    from conlat.formats.results import to_json

    return lambda file: file.write(f"{to_json(value())}\n".encode())


def _draw(result: Any, path: PathLike, format: str, options: dict[str, Any]) -> None:
    drawing = import_module("conlat.api.drawing")
    if format == format_of(path):
        drawing.draw(result, path, **options)
    else:
        picture = drawing.render(result, format, **options)
        write_with({format: lambda file: file.write(picture)}, format, path)


def _is_drawn(value: Any, format: str) -> bool:
    if isinstance(value, Lattice):
        return format in PICTURES
    if format == "html" and isinstance(value, Records | Stream):
        return "modus" in (value.empty if isinstance(value, Stream) else value).fields
    return False


def _result_writers(
    result: Any, format: str, extents: bool, workers: int | None
) -> dict[str, Writer]:
    from conlat.formats import frames, results

    if workers is None and isinstance(result, Stream):
        workers = result.controls.workers
    export = Export(result, extents=extents and format not in ("itemsets", "fimi"), workers=workers)

    def write_table(file: BinaryIO) -> None:
        most = _TERMINAL_OBJECTS if file.isatty() else None
        tabular.write_table(results.table_rows(export, most), file, "table")
        if not export.is_stream:
            logging.getLogger("conlat").info("%s.", result.title())

    return table_writers(partial(results.table_rows, export)) | {
        "table": write_table,
        "json": partial(results.write_json, export),
        "jsonl": partial(results.write_jsonl, export),
        "csv": partial(results.write_csv, export),
        "tsv": partial(results.write_csv, export, separator="\t"),
        "itemsets": partial(results.write_itemsets, export),
        "fimi": partial(results.write_itemsets, export),
        "graphml": partial(results.write_graphml, export),
        "parquet": partial(frames.write_parquet, export),
        "conlat": lambda file: native.write(_whole(result), file),
    }


def _whole(result: Any) -> Any:
    """Return a result, or all that a stream would give as one result."""
    return result.collect() if isinstance(result, Stream) else result


def _is_other(value: Any) -> bool:
    is_known = hasattr(value, "to_state") or hasattr(value, "to_rows")
    return is_known and not isinstance(value, Context)


def _other_writers(value: Any) -> dict[str, Writer]:
    """Serve any value that has `to_rows`, `to_json` or `to_state`, such as a triadic context."""
    writers = table_writers(value.to_rows) if hasattr(value, "to_rows") else {}
    if hasattr(value, "to_json"):
        writers["json"] = json_writer(value.to_json)
    if hasattr(value, "to_state"):
        writers["conlat"] = partial(native.write, value)
    return writers
