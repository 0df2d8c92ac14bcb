"""The numbers in a table of text cells, from a file or a data frame."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from conlat.core.cells import as_number, folded, is_missing, yes_or_no
from conlat.core.crosstable import NamesColumn, names_in, names_place, without_names
from conlat.core.grid import Column, Grid
from conlat.core.names import Names
from conlat.errors import InputError
from conlat.runtime import memory

Choose: TypeAlias = Callable[[Names], np.ndarray]
"""Picks, by position, the attributes to read."""

_LIST_HEADERS = {("object", "attribute"), ("对象", "属性"), ("對象", "屬性")}


class Cells(NamedTuple):
    """Numbers, with NaN for an empty cell, and the names that came with them, if any."""

    values: np.ndarray
    objects: Sequence[object] | None = None
    attributes: Sequence[object] | None = None
    error: Callable[[str, int, int], InputError] = lambda cause, _row, _column: InputError(cause)
    """Makes the error about one cell, with its file and line if it has them."""


def _every(attributes: Names) -> np.ndarray:
    return np.arange(len(attributes))


def require_dense(objects: int, attributes: int = 1) -> None:
    """Refuse a table whose cells would not fit in memory while they are checked."""
    what = f"A fuzzy table of {objects:,} x {attributes:,}"
    memory.require(32 * objects * attributes, what, "Take fewer objects or attributes first.")


def as_degree(text: str) -> float | None:
    """Read a degree as people type it. An unknown one is NaN, and any other text is None.

    >>> [as_degree(cell) for cell in ("0.5", "0,5", "50%", "1/2", "yes", "?", "half")]
    [0.5, 0.5, 0.5, 0.5, 1.0, nan, None]
    """
    if is_missing(text):
        return np.nan
    plain = folded(text)
    if (fraction := re.fullmatch(r"(\d{1,9}) ?/ ?([1-9]\d{0,8})", plain)) is not None:
        return int(fraction[1]) / int(fraction[2])
    if (number := as_number(plain.removesuffix("%"), decimal_comma=True)) is not None:
        return number / 100 if plain.endswith("%") else number
    return None if (mark := yes_or_no(text)) is None else float(mark)


def as_measure(text: str) -> float | None:
    """Read a raw number. "1,250" is no number here, as it may be either of two."""
    if is_missing(text):
        return np.nan
    plain = folded(text).removesuffix("%")
    return as_number(plain, decimal_comma=not re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", plain))


def _parsed(column: Column, parse: Callable[[str], float | None]) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's number, and whether it holds other text instead."""
    if column.numbers is not None:
        return column.numbers[column.codes], np.zeros(len(column.codes), bool)
    values = list(map(parse, column.values))
    is_text = np.array([value is None for value in values], bool)
    return np.array(values, float)[column.codes], is_text[column.codes]


def numbers_in(
    grid: Grid,
    place: int,
    parse: Callable[[str], float | None],
    remedy: str = "write a plain number, such as 0.5, or scale raw answers (`conlat fuzzy scale`)",
) -> np.ndarray:
    """Read one column."""
    column = grid.columns[place]
    numbers, is_text = _parsed(column, parse)
    if is_text.any():
        row = int(np.argmax(is_text))
        raise grid.error(
            f"the cell in column {grid.header[place]!r} is {column.values[column.codes[row]]!r}; "
            + remedy,
            row,
        )
    return numbers


def is_mostly_text(column: Column, parse: Callable[[str], float | None]) -> bool:
    """Tell a column of names from one of numbers with a slip in it."""
    return 2 * int(_parsed(column, parse)[1].sum()) >= max(len(column.codes), 1)


def _holds_names(grid: Grid) -> bool:
    """Tell whether the first column names the rows: by text, or by distinct whole numbers."""
    if not grid.header[0]:
        return True
    column = grid.columns[0]
    numbers, is_text = _parsed(column, as_degree)
    is_whole = (is_text | (numbers == np.floor(numbers))).all()
    is_numbered = is_whole and (numbers > 1).any() and len(column.values) == len(grid) > 2
    return is_mostly_text(column, as_degree) or bool(is_numbered and len(grid.header) > 1)


def _from_table(grid: Grid, names: NamesColumn, choose: Choose) -> Cells:
    place = names_place(grid, _holds_names(grid) if names is None else names)
    _check_header(grid, [name for at, name in enumerate(grid.header) if at != place])
    body = without_names(grid, place)
    body = body.take(choose(Names(body.header, "column")).tolist())
    values = np.empty((len(grid), len(body.header)))
    for at in range(len(body.header)):
        values[:, at] = numbers_in(body, at, as_degree)
    objects = names_in(grid, place)
    return Cells(values, objects, body.header, lambda cause, row, _: grid.error(cause, row))


def _in_order(column: Column) -> tuple[np.ndarray, list[str]]:
    """Number a column's values in the order in which they first occur."""
    order = np.argsort(np.unique(column.codes, return_index=True)[1])
    return np.argsort(order)[column.codes], [column.values[code] for code in order.tolist()]


def _from_list(grid: Grid, choose: Choose) -> Cells:
    """Read rows of object, attribute and degree. A pair that is not listed has degree 0."""
    if len(grid.header) != 3:
        raise grid.error("a list of degrees has three columns: object, attribute and degree")
    for column, noun in zip(grid.columns, ("object", "attribute"), strict=False):
        if "" in column.values:
            row = column.first_row(column.values.index(""))
            raise grid.error(f"the row names no {noun}; fill it in", row)
    (rows, objects), (columns, attributes) = map(_in_order, grid.columns[:2])
    require_dense(len(objects), len(attributes))
    degrees, values = numbers_in(grid, 2, as_degree), np.zeros((len(objects), len(attributes)))
    values[rows, columns] = degrees

    def error(cause: str, row: int, column: int) -> InputError:
        return grid.error(cause, int(np.argmax((rows == row) & (columns == column))))

    if not (agrees := np.isclose(values[rows, columns], degrees, equal_nan=True)).all():
        row, column = rows[np.argmin(agrees)], columns[np.argmin(agrees)]
        pair = f"{objects[row]!r} and {attributes[column]!r}"
        raise error(f"{pair} are listed again later with another degree; keep one", row, column)
    kept = choose(Names(attributes, "attribute"))
    chosen = [attributes[at] for at in kept]
    return Cells(values[:, kept], objects, chosen, lambda why, row, at: error(why, row, kept[at]))


def _is_list(grid: Grid) -> bool:
    if len(grid.header) != 3:
        return False
    is_titled = tuple(folded(name).removesuffix("s") for name in grid.header[:2]) in _LIST_HEADERS
    return is_titled or (bool(grid.header[0]) and is_mostly_text(grid.columns[1], as_degree))


def _check_header(grid: Grid, names: Sequence[str]) -> None:
    """Refuse a header that is a row of degrees. Columns may be numbered 0, 1, ... or 1, 2, ..."""
    numbers = [as_number(name, decimal_comma=True) for name in names]
    are_degrees = all(number is not None and 0 <= number <= 1 for number in numbers)
    if grid.header_line and grid.header[0] and are_degrees and list(names) not in ([], ["0", "1"]):
        raise grid.error(
            "the first row holds degrees, not the columns' names; "
            "add a header, or say header=False (--no-header)"
        )


def degrees_in(
    grid: Grid, *, names: NamesColumn = None, is_list: bool = False, choose: Choose = _every
) -> Cells:
    """Read a table of degrees, or a list of them. Attributes that are not chosen go unchecked."""
    if not grid.header:
        return Cells(np.empty((len(grid), 0)))
    if not is_list and (names is not None or not _is_list(grid)):
        return _from_table(grid, names, choose)
    _check_header(grid, grid.header[2:])
    return _from_list(grid, choose)
