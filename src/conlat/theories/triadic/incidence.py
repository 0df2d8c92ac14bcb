"""Turns the ternary tables that Python programs hold into a relation and its names."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from math import isnan
from operator import itemgetter
from typing import Any

import numpy as np

from conlat.core.context import axis_names
from conlat.core.display import counted
from conlat.core.grid import Grid, frame_grid, is_frame
from conlat.core.names import Names
from conlat.errors import InputError
from conlat.theories.triadic.axes import NOUNS, Some
from conlat.theories.triadic.relation import Relation

_ACCEPTED = (
    "give (object, attribute, condition) triples, an array with 3 dimensions, a data frame with 3 "
    "columns or {object: {attribute: conditions}}, or use conlat.triadic.read for a file"
)
Named = tuple[Relation, list[Names]]


def relation_of(table: Any, given: Sequence[Some]) -> Named:
    """Read any table that a triadic context accepts, with the names that were given for it."""
    if isinstance(table, Relation):
        return table, _names_for(table.shape, given)
    if isinstance(table, Mapping):
        return _from_mapping(table, given)
    if isinstance(table, Grid):
        return _from_grid(table, given)
    if hasattr(table, "columns") and is_frame(table):
        return _from_grid(_frame_grid(table), given)
    if isinstance(table, str | bytes) or not isinstance(table, Iterable):
        raise InputError(f"cannot make a triadic context of a {type(table).__name__}; {_ACCEPTED}")
    if isinstance(table, np.ndarray):
        if table.ndim == 3:
            return _from_array(table, given)
        if table.ndim != 2 or table.dtype == bool:
            raise InputError(f"this array has {counted(table.ndim, 'dimension')}; {_ACCEPTED}")
        is_plain = table.shape[1] == 3 and table.dtype.kind in "iuU"
        return _from_columns(table.T.tolist() if is_plain else _columns_of(table.tolist()), given)
    # A set's order differs from run to run.
    rows = sorted(table, key=str) if isinstance(table, set | frozenset) else list(table)
    if rows and _is_row(rows[0]) and any(map(_is_row, rows[0])):
        return _from_array(rows, given)
    return _from_columns(_columns_of(rows), given)


def _from_columns(columns: Sequence[Iterable[object]], given: Sequence[Some]) -> Named:
    """Read three columns of names. An axis that is not `given` is in order of first appearance."""
    numbers, axes = [], []
    for noun, column, listed in zip(NOUNS, columns, given, strict=True):
        labels = list(map(str, column))
        used = dict.fromkeys(labels, 0)
        axes.append(Names(used if listed is None else listed, noun))
        used = dict(zip(used, axes[-1].indices(used).tolist(), strict=True))
        numbers.append(np.fromiter(map(used.__getitem__, labels), np.int32, len(labels)))
    return Relation.of(numbers, [len(names) for names in axes]), axes


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def _is_absent(name: object) -> bool:
    return name is None or (isinstance(name, float) and isnan(name))


def _names_for(shape: Sequence[int], given: Sequence[Some]) -> list[Names]:
    return list(map(axis_names, NOUNS, shape, given))


def _columns_of(triples: Sequence[Any]) -> list[list[object]]:
    if set(map(type, triples)) <= {list, tuple} and set(map(len, triples)) <= {3}:
        columns = [list(map(itemgetter(axis), triples)) for axis in range(3)]
        if all(set(map(type, column)) <= {str, int} for column in columns):
            return columns
    for number, triple in enumerate(triples):
        if not _is_row(triple) or len(triple) != 3 or any(map(_is_absent, triple)):
            raise InputError(f"triple {number} is {triple!r}; {_ACCEPTED}")
    return [[triple[axis] for triple in triples] for axis in range(3)]


def _frame_grid(table: Any) -> Grid:
    import narwhals

    grid = frame_grid(table)
    frame = narwhals.from_native(table).lazy().collect()
    for column in frame.iter_columns():
        # The grid spells a null like a name.
        if len(missing := column.is_null().arg_true()):
            raise grid.error(f"{column.name!r} is missing; fill it in or drop the row", missing[0])
    has_index = len(grid.header) == 4 and not grid.header[0]
    return in_named_order(grid.take((1, 2, 3)) if has_index else grid)


def in_named_order(grid: Grid) -> Grid:
    """Put columns that are titled object, attribute and condition in that order."""
    titles = [name.lower().removesuffix("s") for name in grid.header]
    return grid.take(map(titles.index, NOUNS)) if sorted(titles) == sorted(NOUNS) else grid


def _from_grid(grid: Grid, given: Sequence[Some]) -> Named:
    """Read a table of triples. A row with just one name lists an element, used or not."""
    if len(grid.columns) != 3:
        raise grid.error(
            f"the table has {counted(len(grid.columns), 'column')}; a list of triples has 3: "
            "object, attribute and condition",
            0 if grid.source and grid.header_line is None and len(grid) else None,
        )
    numbers, axes = np.empty((3, len(grid)), np.int32), []
    for axis, (codes, values, _) in enumerate(grid.columns):
        listed, firsts = given[axis], np.full(len(values), len(codes))
        np.minimum.at(firsts, codes, np.arange(len(codes)))
        order = [code for code in np.argsort(firsts).tolist() if values[code]]
        used = [values[code] for code in order]
        axes.append(Names(used if listed is None else listed, NOUNS[axis]))
        number_of = np.full(len(values), -1)
        number_of[order] = np.arange(len(used)) if listed is None else axes[axis].indices(used)
        numbers[axis] = number_of[codes]
    filled = (numbers >= 0).sum(axis=0)
    if len(gaps := np.flatnonzero(filled == 2)):
        noun = NOUNS[numbers[:, gaps[0]].argmin()]
        raise grid.error(f"the {noun} is missing; fill it in or delete the row", gaps[0])
    if len(lone := np.flatnonzero(filled == 1)):
        logging.getLogger("conlat").warning(
            "%s has one name and no triple; it only lists an element (%s like it in all).",
            ", ".join(filter(None, [grid.source, grid.place(lone[0])])),
            counted(len(lone), "row"),
        )
    return Relation.of(numbers[:, filled == 3], [len(names) for names in axes]), axes


def _from_mapping(table: Mapping[Any, Any], given: Sequence[Some]) -> Named:
    triples: list[tuple[object, object, object]] = []
    for name, row in table.items():
        if not isinstance(row, Mapping):
            raise InputError(f"object {name!r} has {row!r}; give {{attribute: conditions}}")
        for attribute, held in row.items():
            if isinstance(held, str | bytes) or not isinstance(held, Iterable):
                raise InputError(
                    f"object {name!r} has {attribute!r} under {held!r}; give a list of conditions"
                )
            ordered = sorted(map(str, held)) if isinstance(held, set | frozenset) else held
            triples += ((name, attribute, condition) for condition in ordered)
    keys = table, dict.fromkeys(str(key) for row in table.values() for key in row), None
    names = [own if listed is None else listed for listed, own in zip(given, keys, strict=True)]
    return _from_columns(_columns_of(triples), names)


def _from_array(table: Any, given: Sequence[Some]) -> Named:
    try:
        cube = np.asarray(table)
    except ValueError:
        raise InputError("the rows of the table differ in length") from None
    if cube.ndim != 3:
        raise InputError(f"this table has {counted(cube.ndim, 'dimension')}; {_ACCEPTED}")
    if cube.dtype != bool:
        if len(wrong := np.argwhere((cube != 1) & (cube != 0))):
            place = tuple(wrong[0].tolist())
            raise InputError(
                f"the cell at {place} is {cube.item(place)!r}; use 1 or 0, True or False"
            )
        cube = cube == 1
    return Relation.of(cube.nonzero(), cube.shape), _names_for(cube.shape, given)
