"""Turns the tables that Python programs hold into a matrix of numbers."""

import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np

from conlat.core.context import Context
from conlat.core.grid import frame_grid, is_frame
from conlat.core.names import Names
from conlat.errors import InputError
from conlat.theories.fuzzy.grids import Cells, degrees_in, require_dense


def cells_of(table: Any, attributes: Names | None = None) -> Cells:
    """Read any table that a fuzzy context accepts. A mapping's columns follow `attributes`."""
    if isinstance(table, Cells):
        return table
    if isinstance(table, Context):
        require_dense(*table.shape)
        return Cells(table.to_numpy().astype(float), table.objects, table.attributes)
    if isinstance(table, Mapping):
        return _from_mapping(table, attributes)
    if hasattr(table, "toarray"):
        require_dense(*table.shape)
        table = table.toarray()
    if is_frame(table):
        return degrees_in(frame_grid(table))
    values = _from_array(table)
    return Cells(values if values.shape != (0, 0) else np.empty((0, len(attributes or ()))))


def _number(value: Any, row: object, column: object) -> float:
    if value is None:
        return np.nan
    if isinstance(value, numbers.Number | np.bool_) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    raise InputError(f"the cell in row {row!r}, column {column!r} is {value!r}; give a number")


def _from_mapping(table: Mapping[Any, Any], attributes: Names | None) -> Cells:
    rows = []
    for name, owned in table.items():
        if not isinstance(owned, Mapping):
            raise InputError(f"object {name!r} has {owned!r}; give {{attribute: degree}}")
        rows.append({str(label): _number(degree, name, label) for label, degree in owned.items()})
    if attributes is None:
        attributes = Names(dict.fromkeys(label for row in rows for label in row), "attribute")
    require_dense(len(rows), len(attributes))
    values = np.zeros((len(rows), len(attributes)))
    for degrees, row in zip(values, rows, strict=True):
        degrees[attributes.indices(row)] = list(row.values())
    return Cells(values, list(table), attributes)


def _from_array(table: Any) -> np.ndarray:
    try:
        matrix = np.asarray(table)
    except ValueError:
        raise InputError("the rows of the table differ in length") from None
    if matrix.shape == (0,):
        return np.empty((0, 0))
    if matrix.ndim != 2:
        raise InputError(
            f"cannot make a fuzzy context of this {type(table).__name__}; give a table with 2 "
            "dimensions or {object: {attribute: degree}}, or use conlat.fuzzy.read for a file"
        )
    if matrix.dtype.kind in "biuf":
        return np.where(np.ma.getmask(table), np.nan, matrix.astype(float))
    cells = np.ndenumerate(np.asarray(table, object))
    return np.reshape([_number(value, *place) for place, value in cells], matrix.shape)
