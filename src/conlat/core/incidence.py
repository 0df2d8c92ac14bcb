"""Turns the tables that Python programs hold into rows of attribute numbers."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from conlat.core.crosstable import Incidence, cross_table, has_pair_header, pair_list
from conlat.core.grid import frame_grid, is_frame
from conlat.core.names import Names
from conlat.core.sets import Lists
from conlat.errors import InputError


def incidence_of(table: Any, attributes: Names | None = None) -> Incidence:
    """Read any table that `Context` accepts. A mapping's columns follow `attributes`, if given."""
    if isinstance(table, Lists):
        return Incidence(table)
    if isinstance(table, Mapping):
        return _from_mapping(table, attributes)
    if hasattr(table, "tocsr"):
        return Incidence(_from_sparse(table))
    if is_frame(table):
        grid = frame_grid(table)
        return pair_list(grid) if has_pair_header(grid) else cross_table(grid)
    return Incidence(_from_array(table))


def _not_binary(row: int, column: int, value: Any) -> InputError:
    shown = value.item() if isinstance(value, np.generic) else value
    return InputError(
        f"the cell in row {row}, column {column} is {shown!r}; use 1 or 0, True or False"
    )


def _from_mapping(table: Mapping[Any, Any], attributes: Names | None) -> Incidence:
    numbers: dict[str, int] = {}
    rows = []
    for name, owned in table.items():
        if isinstance(owned, str | bytes | Mapping) or not isinstance(owned, Iterable):
            raise InputError(f"object {name!r} has {owned!r}; give a list of its attributes' names")
        # A set's order differs from run to run.
        labels = sorted(map(str, owned)) if isinstance(owned, set | frozenset) else map(str, owned)
        if attributes is None:
            rows.append([numbers.setdefault(label, len(numbers)) for label in labels])
        else:
            rows.append([attributes.index(label) for label in labels])
    columns = numbers if attributes is None else attributes
    return Incidence(Lists.of(rows, len(columns)), table.keys(), columns)


def _from_sparse(table: Any) -> Lists:
    if table.ndim != 2:
        raise InputError(f"a context has 2 dimensions, but this array has {table.ndim}")
    matrix = table.tocsr(copy=True)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    rows = Lists(matrix.indptr, matrix.indices, matrix.shape[1])
    if len(wrong := np.flatnonzero(matrix.data != 1)):
        raise _not_binary(rows.owners[wrong[0]], rows.items[wrong[0]], matrix.data[wrong[0]])
    return rows


def _from_array(table: Any) -> Lists:
    try:
        matrix = np.asarray(table)
    except ValueError:
        raise InputError("the rows of the table differ in length") from None
    if matrix.shape == (0,):
        matrix = matrix.reshape(0, 0)
    if matrix.ndim != 2:
        raise InputError(
            f"cannot make a context of this {type(table).__name__}; give a table with 2 dimensions "
            "or {object: attributes}, or use conlat.read for a file"
        )
    if matrix.dtype != bool:
        is_cross = matrix == 1
        if len(wrong := np.argwhere(~is_cross & (matrix != 0))):
            raise _not_binary(wrong[0, 0], wrong[0, 1], matrix[tuple(wrong[0])])
        matrix = is_cross
    return Lists.from_bool(matrix)
