"""Finds a table's header: its first full row."""

import logging
from collections import Counter
from itertools import dropwhile
from typing import NamedTuple

from conlat.core.cells import as_number, yes_or_no
from conlat.core.display import counted
from conlat.formats.source import Source


class Row(NamedTuple):
    """The cells of one row as they stand in a file, outer spaces included."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> set[int]:
        return {place for place, cell in enumerate(self.cells) if cell.strip()}


def find_header(rows: list[Row], source: Source, header: bool) -> tuple[int, list[str]]:
    """Return where the data starts among the first filled rows, and the columns' names."""
    lengths = Counter(len(row.cells) for row in rows)
    length = max(lengths, key=lambda length: (lengths[length], length))
    if not header:
        return 0, [""] * length
    filled = [row.filled for row in rows]
    # A title may stand in a margin that the table leaves empty.
    untitled = list(dropwhile(lambda places: len(places) == 1, filled)) or filled
    used = sorted(place for place in set().union(*untitled) if place < length)
    at, names = _first_full(rows, length, used[1:])
    below_titles = all(len(places) == 1 for places in filled[:at])
    if not names or (at and _is_data(rows, at) and not (below_titles and _is_numbered(rows[at]))):
        # The full row is data, so one of those above it is a header with a gap.
        gapped = next((index for index in range(at) if len(filled[index]) > 1), 0)
        gap = next(place for place in used[1:] if place not in filled[gapped])
        raise source.error(unnamed(gap), rows[gapped].line)
    if at:
        logging.getLogger("conlat").warning(
            "%s: skipped %s above the header on line %d.",
            source.name,
            counted(at, "row"),
            rows[at].line,
        )
    while len(names) > length and not names[-1]:
        names.pop()
    return at + 1, names


def _first_full(rows: list[Row], length: int, needed: list[int]) -> tuple[int, list[str]]:
    """Find the first row that names every needed column. It may lack its corner cell."""
    for at, row in enumerate(rows):
        names = [cell.strip() for cell in row.cells]
        if len(names) == length - 1 and all(names) and _is_data(rows, at + 1):
            return at, ["", *names]
        if row.filled.issuperset(needed):
            return at, names
    return len(rows), []


def _is_numbered(row: Row) -> bool:
    """Tell whether a row is a header of distinct numbers, such as years, with no 0 beside a 1."""
    names = [cell.strip() for cell in row.cells[1:] if cell.strip()]
    return len(set(names)) == len(names) and any(yes_or_no(name) is None for name in names)


def _is_data(rows: list[Row], at: int) -> bool:
    """Tell whether a row holds values rather than names, as far as that shows."""
    if at >= len(rows):
        return True
    cells = {place: cell.strip() for place, cell in enumerate(rows[at].cells) if place}
    return (
        all(yes_or_no(cell) is not None for cell in cells.values())
        or any(as_number(cell) is not None for cell in cells.values())
        or any(
            cell and cell.strip() == cells.get(place)
            for row in rows[at + 1 :]
            for place, cell in enumerate(row.cells)
        )
    )


def unnamed(place: int) -> str:
    return (
        f"column {place + 1} has values but no name in the header; "
        "name it, move it to the front if it names the objects, or give --no-header"
    )
