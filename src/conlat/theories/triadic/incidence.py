"""Turns the ternary tables that Python programs hold into a relation and its names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from conlat.core.display import counted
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
    if hasattr(table, "columns") and not isinstance(table, np.ndarray):
        return from_columns(_frame_columns(table), given)
    if isinstance(table, str | bytes) or not isinstance(table, Iterable):
        raise InputError(f"cannot make a triadic context of a {type(table).__name__}; {_ACCEPTED}")
    if isinstance(table, np.ndarray):
        if table.ndim == 3:
            return _from_array(table, given)
        if table.ndim != 2:
            raise InputError(f"this array has {counted(table.ndim, 'dimension')}; {_ACCEPTED}")
        return from_columns(_columns_of(table.tolist()), given)
    # A set's order differs from run to run.
    rows = sorted(table, key=str) if isinstance(table, set | frozenset) else list(table)
    if rows and _is_row(rows[0]) and any(map(_is_row, rows[0])):
        return _from_array(rows, given)
    return from_columns(_columns_of(rows), given)


def from_columns(columns: Sequence[Iterable[object]], given: Sequence[Some] = (None,) * 3) -> Named:
    """Read three columns of names. An axis that is not `given` is in order of first appearance."""
    numbers, axes = [], []
    for noun, column, listed in zip(NOUNS, columns, given, strict=True):
        labels = list(map(str, column))
        used = dict.fromkeys(labels, 0)
        axes.append(Names(used if listed is None else listed, noun))
        used.update(zip(list(used), axes[-1].indices(used).tolist(), strict=True))
        numbers.append(np.fromiter(map(used.__getitem__, labels), np.int32, len(labels)))
    return Relation.of(numbers, [len(names) for names in axes]), axes


def _is_row(value: object) -> bool:
    return isinstance(value, list | tuple | np.ndarray)


def _names_for(shape: Sequence[int], given: Sequence[Some]) -> list[Names]:
    axes = []
    for noun, size, listed in zip(NOUNS, shape, given, strict=True):
        axes.append(names := Names(range(size) if listed is None else listed, noun))
        if len(names) != size:
            raise InputError(
                f"{counted(len(names), 'name')} for {counted(size, noun)}; give one each"
            )
    return axes


def _columns_of(triples: Sequence[Any]) -> list[list[object]]:
    for number, triple in enumerate(triples):
        if not _is_row(triple) or len(triple) != 3 or None in triple:
            raise InputError(f"triple {number} is {triple!r}; {_ACCEPTED}")
    return [[triple[axis] for triple in triples] for axis in range(3)]


def _frame_columns(table: Any) -> list[list[object]]:
    import narwhals

    frame = narwhals.from_native(table, eager_only=True, pass_through=True)
    if not isinstance(frame, narwhals.DataFrame) or len(frame.columns) != 3:
        raise InputError(
            "a triadic frame is in memory and has 3 columns: object, attribute and condition; "
            "select them first"
        )
    for column in frame.iter_columns():
        if len(missing := column.is_null().arg_true()):
            raise InputError(f"row {missing[0]} has no {column.name!r}; fill it or drop the row")
    return [column.to_list() for column in frame.iter_columns()]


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
    return from_columns(_columns_of(triples), names)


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
