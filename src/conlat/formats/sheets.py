"""The cells of an xlsx workbook."""

import io
import logging
import lzma
import re
import zipfile
import zlib

from conlat.core.cells import cell_text
from conlat.errors import TooLargeError, unknown
from conlat.formats.source import Source, check_unpacked

MAX_CELLS = 100_000_000
"""The most cells in the rectangle that a sheet uses. Its reader makes each, even an empty one."""
_FAR_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)""")


def sheet_rows(source: Source, sheet: str | int | None) -> list[list[str]]:
    """Read a sheet, by name or by number from 1; by default, the first with two columns."""
    import python_calamine as calamine

    try:
        _check_size(source)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        visible = calamine.SheetVisibleEnum.Visible
        names = [each.name for each in book.sheets_metadata if each.visible == visible]
        if sheet is not None:
            names = [_named(book.sheet_names, str(sheet))]
        found = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        chosen = next((each for each in found if each.width > 1 or len(names) == 1), None)
        if chosen is None:
            return []
        if len(names) > 1:
            logging.getLogger("conlat").warning(
                "%s has several sheets; reading %r. Choose with --sheet.", source.name, chosen.name
            )
        return [
            [
                cell.value if isinstance(cell, calamine.CellError) else cell_text(cell)
                for cell in row
            ]
            for row in chosen.to_python(False, preserve_errors=True)
        ]
    except (
        calamine.CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        OSError,
        OverflowError,
        lzma.LZMAError,
    ) as error:
        raise source.error(f"this is not a whole xlsx workbook ({error}); save it again") from None


def _named(names: list[str], wanted: str) -> str:
    if wanted in names:
        return wanted
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise unknown("sheet", wanted, names)


def _check_size(source: Source) -> None:
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        members = archive.infolist()
        check_unpacked(sum(member.file_size for member in members), len(source.data), source.name)
        for member in members:
            # Reading also proves the stated size, by the member's checksum.
            content = archive.read(member)
            if b"<!ENTITY" in content:
                raise source.error("it declares XML entities, which no workbook needs")
            if cells := _FAR_CELL.findall(content):
                letters = max({column for column, _ in cells}, key=lambda name: (len(name), name))
                width = sum((char - 64) * 26**at for at, char in enumerate(letters[::-1][:4]))
                height = max(int(row[:9]) for _, row in cells)
                if width * height > MAX_CELLS:
                    raise TooLargeError(
                        f"{source.name}: a sheet spans {height:,} rows and {width:,} columns, over "
                        f"{MAX_CELLS:,} cells. Delete stray cells, or save it as CSV."
                    )
