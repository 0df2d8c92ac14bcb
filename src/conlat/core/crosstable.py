"""Reads a grid as a cross table, or as a list of (object, attribute) pairs."""

import logging
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from conlat.core.cells import CROSSES, TICKS, as_number, folded, is_missing, yes_or_no
from conlat.core.grid import Column, Grid, first_repeat
from conlat.core.names import Names
from conlat.core.sets import Lists
from conlat.errors import InputError, unknown

NamesColumn: TypeAlias = str | bool | None
"""The column of names: its header, True for the first, False for none, or None to decide."""

_PAIR_HEADERS = (["object", "attribute"], ["对象", "属性"])
_SCALING = "To read a many-valued table, give --scale auto (in Python, conlat.scale)"


class Incidence(NamedTuple):
    """Rows, and the names that came with them, if any."""

    rows: Lists
    objects: Iterable[object] | None = None
    attributes: Iterable[object] | None = None


def holds_crosses(column: Column) -> bool:
    """Tell whether every cell is yes or no."""
    return all(yes_or_no(value) is not None for value in column.values)


def names_place(grid: Grid, names: NamesColumn) -> int | None:
    """Find the column of names: by default the first, unless that has a header and crosses."""
    if isinstance(names, str):
        if names not in grid.header:
            raise unknown("column", names, grid.header)
        return grid.header.index(names)
    if not grid.columns:
        return None
    if names is None:
        # A column of crosses with an unknown among them is an error, not a column of names.
        values = grid.columns[0].values
        names = not grid.header[0] or any(
            yes_or_no(v) is None and not is_missing(v) for v in values
        )
    return 0 if names else None


def without_names(grid: Grid, place: int | None) -> Grid:
    """Keep the columns of values, whose headers must be distinct. An unnamed first is dropped."""
    kept = [at for at, name in enumerate(grid.header) if at != place and (at or name)]
    if repeat := first_repeat(grid.header[at] for at in kept):
        first, second = (kept[at] for at in repeat)
        raise grid.error(
            f"columns {first + 1} and {second + 1} are both named {grid.header[first]!r}; "
            "rename one" + ", or give --no-header if there is no header" * bool(grid.source)
        )
    return grid.take(kept)


def names_in(grid: Grid, place: int | None) -> Sequence[str] | range:
    """Return the objects' names in a column. With none, rows are numbered: a file's from 1."""
    if place is None:
        return range(1, len(grid) + 1) if grid.source else range(len(grid))
    names = grid.columns[place].cells()
    otherwise = "If the table has no column of names, give --names none (in Python, names=False)"
    if not all(names):
        raise grid.error(f"the object has no name; give it one. {otherwise}", names.index(""))
    try:
        return Names(names, "object")
    except InputError:
        first, second = first_repeat(names) or (0, 0)
    if len(grid.columns) > 1 and grid.header[place]:
        otherwise = f"Column {grid.header[place]!r} is read as names. {_SCALING}"
    cause = f"the object {names[first]!r} is also on {grid.place(first)}; rename one. {otherwise}"
    raise grid.error(cause, second)


def object_names(grid: Grid, names: NamesColumn = None) -> tuple[Sequence[str] | range, Grid]:
    """Split a grid into its objects' names and its columns of values."""
    place = names_place(grid, names)
    return names_in(grid, place), without_names(grid, place)


def cross_table(grid: Grid, names: NamesColumn = None) -> Incidence:
    """Read a grid whose cells are yes or no."""
    place = names_place(grid, names)
    cells = without_names(grid, place)
    table, faults = np.empty((len(cells.columns), len(grid)), bool), []
    for at, column in enumerate(cells.columns):
        if holds_crosses(column):
            table[at] = np.array(list(map(yes_or_no, column.values)), bool)[column.codes]
        else:
            faults.append((_first_fault(column), at))
    if faults:
        raise _not_a_cross(cells, *min(faults))
    _check_marks(cells, is_full=bool(table.all()))
    if place is None and grid.blank_lines:
        _warn(
            grid,
            f"line {grid.blank_lines[0]} is empty and was skipped; "
            "for an object with no attributes, write 0",
        )
    if place is not None and not cells.columns and len(grid):
        _warn(
            grid,
            "one column gives no attributes; separate cells by commas, semicolons or tabs",
        )
    return Incidence(
        Lists.from_bool(np.ascontiguousarray(table.T)), names_in(grid, place), cells.header
    )


def _first_fault(column: Column) -> int:
    return next(
        row for row, code in enumerate(column.codes) if yes_or_no(column.values[code]) is None
    )


def _not_a_cross(grid: Grid, row: int, place: int) -> InputError:
    column = grid.columns[place]
    value = column.values[column.codes[row]]
    what = 'means unknown, and that is not "no"' if is_missing(value) else "is neither yes nor no"
    cause = f"column {grid.header[place]!r} holds {value[:60]!r}, which {what}; "
    cause += f"use 1 or 0, X or nothing, or --drop the column. {_SCALING}"
    if len(grid.columns) == 1:
        cause += "; for a list of object,attribute pairs, --input-format pairs"
        cause += ' (in Python, conlat.read with format="pairs")'
    elif 0 < (as_number(value, decimal_comma=True) or 0) < 1:
        cause += "; for degrees, use `conlat fuzzy`"
    return grid.error(cause, row)


def _check_marks(grid: Grid, is_full: bool) -> None:
    """A cross is yes, but beside ticks people mean it as no."""
    marks = {folded(value) for column in grid.columns for value in column.values}
    if marks & TICKS and marks & CROSSES:
        both = f"both {min(marks & TICKS)} and {min(marks & CROSSES)} are read as yes"
        if is_full and marks <= TICKS | CROSSES:
            raise grid.error(f"{both}, so every cell would be; write 0 or nothing for no")
        _warn(grid, f"{both}; write 0 or nothing for no")
    if (
        grid.header_line
        and len(grid.header) > 1
        and all(name in ("0", "1", "X", ".") for name in grid.header)
    ):
        _warn(grid, "the header looks like cells; if there is no header, give --no-header")


def _warn(grid: Grid, text: str) -> None:
    logging.getLogger("conlat").warning("%s: %s.", grid.source or "The frame", text)


def has_pair_header(grid: Grid) -> bool:
    """Tell whether the header says that this is a list of pairs."""
    return (
        len(grid.header) == 2
        and [folded(name).removesuffix("s") for name in grid.header] in _PAIR_HEADERS
    )


def pair_list(grid: Grid) -> Incidence:
    """Read a row for each cross. An object beside an empty cell just exists."""
    if len(grid.columns) != 2:
        raise grid.error(
            f"a list of pairs has 2 columns, object and attribute, not {len(grid.columns)}"
        )
    objects, attributes = (Column.of(column.cells()) for column in grid.columns)
    if "" in objects.values:
        raise grid.error("the object has no name", objects.first_row(objects.values.index("")))
    rows = Lists.from_pairs(
        objects.codes, attributes.codes, len(objects.values), len(attributes.values)
    )
    if "" in attributes.values:
        rows = rows.take_items(np.flatnonzero([bool(name) for name in attributes.values]))
    return Incidence(rows, objects.values, list(filter(None, attributes.values)))
