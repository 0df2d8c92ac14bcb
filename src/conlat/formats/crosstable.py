"""Writes cross tables: a header of attributes, then a name and cells for each object."""

from collections.abc import Iterator
from typing import Any, BinaryIO

from conlat.core.context import Context
from conlat.errors import ConlatError
from conlat.formats import listing
from conlat.formats.tabular import csv_cell, write_table

_MARKS: dict[str, tuple[Any, Any]] = {"xlsx": (0, 1), "tex": ("", "×"), "table": (".", "X")}


def write(context: Context, file: BinaryIO, format: str) -> None:
    """Write a context in any format of `write_table`."""
    if format not in ("tex", "table"):
        listing.check_names(context, f"a {format} table", one_line=False)
        if not context.attributes:
            raise ConlatError(f"a {format} table needs an attribute; write .cxt or .json instead")
    if format in _MARKS:
        write_table(_rows(context, *_MARKS[format]), file, format)
        return
    write_table([["", *context.attributes]], file, format)
    separator = b"," if format == "csv" else b"\t"
    lines = listing.matrix_lines(context, separator + b"0", separator + b"1")
    file.writelines(
        csv_cell(name).encode() + line for name, line in zip(context.objects, lines, strict=True)
    )


def _rows(context: Context, no: Any, yes: Any) -> Iterator[list[Any]]:
    yield ["", *context.attributes]
    for name, row in zip(context.objects, context.rows, strict=True):
        cells = [name] + [no] * len(context.attributes)
        for at in row:
            cells[at + 1] = yes
        yield cells
