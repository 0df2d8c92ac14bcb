"""Applies membership functions to the columns of a raw table."""

import logging
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from conlat.core.cells import heads_names
from conlat.core.crosstable import NamesColumn, object_names
from conlat.core.display import counted
from conlat.core.grid import Grid
from conlat.core.names import Names
from conlat.errors import ConlatError, unknown
from conlat.tables.fitting import is_left_out
from conlat.tables.scaling import has_names_second
from conlat.tables.values import Values
from conlat.theories.fuzzy.grids import (
    Cells,
    Choose,
    as_degree,
    as_measure,
    is_mostly_text,
    numbers_in,
)
from conlat.theories.fuzzy.membership import Membership, NamedMembership, membership_of, min_max

DEFAULT_LEVELS = 5
_MOST_POINTS = 10
"""Whole numbers from 0 to this look like the answers to a questionnaire."""


def _attributes(column: str, choice: object) -> Iterator[tuple[str, Membership]]:
    if isinstance(choice, Mapping):
        for label, function in choice.items():
            yield f"{column}={label}", membership_of(function)
    elif choice is not None:
        yield column, membership_of(choice)


def _numbers(grid: Grid, place: int, function: Membership) -> np.ndarray:
    """Read a column for its function, with NaN where there is no answer."""
    if isinstance(function, NamedMembership) and function.answers:
        # A frame's numbers are answers like any other here.
        column = grid.columns[place]._replace(numbers=None)
        worded = replace(grid, header=[grid.header[place]], columns=[column])
        return numbers_in(worded, 0, function.read, f"correct it, or add it to {function!r}")
    remedy = (
        "write a plain number, or leave the column out (--drop). "
        'For answers in words, list them in order, as in "likert(never, sometimes, always)"'
    )
    return numbers_in(grid, place, as_measure, remedy)


def _degrees(grid: Grid, place: int, function: Membership, fill: float | None) -> np.ndarray:
    name, values = grid.header[place], _numbers(grid, place, function)
    rows = np.flatnonzero(~np.isnan(values))
    if fill is None and len(rows) < len(values):
        cause = (
            f"the cell in column {name!r} is empty; fill it in, or give --missing drop to leave "
            "out such objects, or a degree as in --missing 0 (missing= in Python)"
        )
        raise grid.error(cause, int(np.argmax(np.isnan(values))))
    values = values[rows]
    try:
        apply = function.function if isinstance(function, NamedMembership) else function
        degrees = np.asarray(apply(values), float)
    except ConlatError as error:
        raise grid.error(f"column {name!r}: {error}") from None
    if degrees.shape != values.shape:
        raise ConlatError(f"the function for {name!r} must map an array to as many degrees")
    if not (is_degree := (degrees >= 0) & (degrees <= 1)).all():
        row = int(np.argmin(is_degree))
        raise grid.error(
            f"the cell in column {name!r} is {values[row]:g}, which has no degree in [0, 1] under "
            f"{function!r}; correct the cell or the function",
            int(rows[row]),
        )
    filled = np.full(len(grid), fill, float)
    filled[rows] = degrees
    return filled


def _fill(missing: object) -> float | None:
    """Return the degree of an empty cell: NaN if its object goes, None if it is an error."""
    if missing in ("error", "drop"):
        return None if missing == "error" else np.nan
    if (degree := as_degree(str(missing))) is None or not 0 <= degree <= 1:
        raise ConlatError(f"missing must be error, drop or a degree such as 0, not {missing!r}")
    return degree


def _holds_names(grid: Grid, function: object) -> bool:
    """Tell whether the first column, for which there is this function, names the objects."""
    header, column = grid.header[0], grid.columns[0]
    if not header or heads_names(header):
        return True
    for _, first in _attributes(header, function):
        if isinstance(first, NamedMembership) and first.answers and column.numbers is None:
            return is_mostly_text(column, first.read)
    return is_mostly_text(column, as_measure)


def _check_ranges(grid: Grid, places: list[int]) -> None:
    """Speak up where min_max would give one answer different degrees in different items."""
    ranges: dict[tuple[float, float], str] = {}
    for place in places:
        values = _numbers(grid, place, min_max())
        values = np.unique(values[~np.isnan(values)])
        if len(values) > 2 and np.isin(values, range(_MOST_POINTS + 1)).all():
            ranges.setdefault((values[0], values[-1]), grid.header[place])
    if len(ranges) > 1:
        spans = [f"{low:g} to {high:g} in {name!r}" for (low, high), name in ranges.items()]
        logging.getLogger("conlat").warning(
            "min_max spans each column's own values: %s, but %s. If these are answers on one "
            'scale, give its ends, as in "likert(1, 5)".',
            *spans[:2],
        )


def _complete(cells: Cells) -> Cells:
    """Leave out the objects that have an empty cell."""
    is_kept = ~np.isnan(cells.values).any(axis=1)
    if is_kept.all():
        return cells
    logging.getLogger("conlat").warning(
        "Left out %s of %s for an empty cell.",
        f"{int((~is_kept).sum()):,}",
        counted(len(is_kept), "object"),
    )
    objects = list(compress(cells.objects or (), is_kept))
    return Cells(cells.values[is_kept], objects, cells.attributes)


def fuzzify(
    grid: Grid,
    choices: Mapping[Any, object],
    default: object,
    names: NamesColumn,
    choose: Choose,
    missing: object,
) -> tuple[Cells, int]:
    """Apply to each column its chosen functions or the default; also suggest a chain's length."""
    chosen, fill = {str(column): choice for column, choice in choices.items()}, _fill(missing)
    for column in chosen.keys() - grid.header:
        raise unknown("column", column, filter(None, grid.header))
    if names is None and has_names_second(grid) and grid.header[1] not in chosen:
        names = grid.header[1]
    if names is None:
        names = bool(grid.header) and _holds_names(grid, chosen.get(grid.header[0], default))
    objects, body = object_names(grid, names)
    body = body.take(choose(Names(body.header, "column")).tolist())
    for place, column in enumerate(body.header):
        if column not in chosen and heads_names(column) and is_left_out(Values(body, place)):
            chosen[column] = None
    made = [
        (name, function, place)
        for place, column in enumerate(body.header)
        for name, function in _attributes(column, chosen.get(column, default))
    ]
    values = np.empty((len(grid), len(made)))
    for at, (_, function, place) in enumerate(made):
        values[:, at] = _degrees(body, place, function, fill)
    _check_ranges(body, [place for _, function, place in made if repr(function) == "min_max()"])
    steps: list[Any] = [getattr(function, "steps", None) for _, function, _ in made]
    cells = _complete(Cells(values, objects, [name for name, _, _ in made]))
    return cells, math.lcm(*steps) + 1 if all(steps) else DEFAULT_LEVELS
