"""Writes rows of cells as CSV, TSV, xlsx, LaTeX or aligned text. Text stays text in each."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, repeat, starmap
from typing import Any, BinaryIO, TypeAlias

from conlat.core.cells import cell_text
from conlat.core.display import printable, text_width
from conlat.core.records import as_text
from conlat.errors import ConlatError
from conlat.formats import tex_table

Rows: TypeAlias = Iterable[Sequence[Any]]
"""A header, then rows of strings and numbers."""

FORMATS = ("table", "csv", "tsv", "xlsx", "tex")
_FORMULA = re.compile(r"(?![-+]?[\d.]*$)'*[-+=@]")
_NEEDS_QUOTES = re.compile(r'[,;|"\t\r\n]|^\ufeff')
_SHEET_ROWS, _SHEET_COLUMNS, _SHEET_TEXT = 1_048_576, 16_384, 32_767
_WIDEST, _ALIGNED_ROWS = 60, 1000


def write_table(rows: Rows, file: BinaryIO, format: str) -> None:
    """Write a header and rows in one of `FORMATS`."""
    if format == "xlsx":
        _write_sheet(rows, file)
        return
    if format in ("csv", "tsv"):
        separator = "," if format == "csv" else "\t"
        spell = lru_cache(1 << 14, typed=True)(csv_cell)
        lines: Iterable[str] = (separator.join(map(spell, row)) for row in rows)
    else:
        lines = tex_table.lines(iter(rows)) if format == "tex" else _aligned(iter(rows))
    file.writelines(f"{line}\n".encode() for line in lines)


def csv_cell(value: Any) -> str:
    """Quote a cell if need be. An apostrophe keeps a spreadsheet from running it as a formula."""
    if not isinstance(value, str):
        return cell_text(value)
    text = "'" + value if _FORMULA.match(value) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def unguarded(cell: str) -> str:
    """Take off the apostrophe that `csv_cell` put on."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def _aligned(rows: Iterator[Sequence[Any]]) -> Iterator[str]:
    """Align by the first rows, so that a stream of any length can be printed."""
    widths: list[int] = []
    while some := list(islice(rows, _ALIGNED_ROWS)):
        columns = list(map(_printed, zip(*some, strict=True)))
        widths = widths or [min(max(map(text_width, column)), _WIDEST) for column in columns]
        padded = starmap(_padded, zip(columns, widths, strict=True))
        yield "\n".join(map(str.rstrip, map("  ".join, zip(*padded, strict=True))))


def _printed(cells: Sequence[Any]) -> Sequence[str]:
    kinds = set(map(type, cells))
    texts = cells if kinds == {str} else list(map(str if kinds == {int} else as_text, cells))
    return texts if "".join(texts).isprintable() else list(map(printable, texts))


def _padded(texts: Sequence[str], room: int) -> Iterable[str]:
    if "".join(texts).isascii():
        return map(str.ljust, texts, repeat(room))
    # A long text is not measured: marks aside, it takes at least a cell for each character.
    return (text + " " * (room - text_width(text[: 4 * room])) for text in texts)


def _write_sheet(rows: Rows, file: BinaryIO) -> None:
    from xlsxwriter import Workbook

    packed = io.BytesIO()
    book = Workbook(packed, {"in_memory": True, "nan_inf_to_errors": True})
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 1)
    for number, row in enumerate(rows):
        if number >= _SHEET_ROWS or len(row) > _SHEET_COLUMNS:
            raise _too_large(f"{_SHEET_ROWS:,} rows and {_SHEET_COLUMNS:,} columns")
        for place, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write(number, place, cell)
            elif len(cell) > _SHEET_TEXT:
                raise _too_large(f"{_SHEET_TEXT:,} characters in a cell")
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would copy such a string into the file as markup.
                sheet.write_rich_string(number, place, cell[0], cell[1], cell[2:])
            elif cell:
                sheet.write_string(number, place, cell)
    book.close()
    file.write(packed.getbuffer())


def _too_large(limit: str) -> ConlatError:
    return ConlatError(f"an xlsx sheet holds at most {limit}; write .csv instead")
