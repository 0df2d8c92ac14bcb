"""Conceptual scaling of many-valued tables."""

import logging
import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from conlat.api.files import open_table
from conlat.core.cells import cell_text
from conlat.core.context import Context
from conlat.core.crosstable import NamesColumn
from conlat.core.grid import Column, Grid
from conlat.errors import ConlatError, unknown
from conlat.formats import grids
from conlat.formats.source import Source, load
from conlat.tables.scales import KINDS, Scale
from conlat.tables.scaling import Scaling

__all__ = ["Scale", "Scaling", "fit_scaling", "scale"]


def scale(
    table: Any,
    scales: Any = "auto",
    *,
    default: Any = None,
    names: NamesColumn = None,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool = True,
) -> Context:
    """Turn a many-valued table into a context, by replacing each column with a scale's attributes.

    An object has the attributes that its value has in the scale. A missing value has none.

    Parameters
    ----------
    table
        A data frame, the path of a table, or {column: values}.
    scales
        "auto", or another kind of `Scale` for every column; {column: scale}, where a scale is a
        kind, a `Scale` or a mapping of its options; a TOML file; or a fitted `Scaling`.
    default
        The scale of the columns that `scales` does not name; "auto" unless given.
    names
        The column that names the objects, or False for none. By default it is a pandas index, or
        the first column if that holds distinct words, or distinct values under a header like "id".
    format, encoding, sheet, header
        As for `read`.

    Examples
    --------
    >>> people = {"name": ["Ann", "Bo"], "age": [25, 40], "eyes": ["blue", None]}
    >>> scale(people, {"age": {"scale": "ordinal", "edges": [18, 30]}})
    Context of 2 objects, 3 attributes and 4 crosses
         age>=18  age>=30  eyes=blue
    Ann  X        .        X
    Bo   X        X        .
    """
    grid = _grid(table, format, encoding, sheet, header)
    return _choices(scales, default, names).fit(grid).context(grid)


def fit_scaling(
    table: Any,
    scales: Any = "auto",
    *,
    default: Any = None,
    names: NamesColumn = None,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool = True,
) -> Scaling:
    """Return the scales that `scale` would use, so that new rows can get the same attributes.

    Examples
    --------
    >>> scaling = fit_scaling({"age": [20, 30, 40, 50]}, {"age": {"quantiles": 2}})
    >>> scale({"age": [99]}, scaling).to_dict()
    {'0': ('age>=40',)}
    """
    return _choices(scales, default, names).fit(_grid(table, format, encoding, sheet, header))


def scale_grid(
    grid: Grid,
    scales: Any,
    names: NamesColumn,
    unwanted: Collection[str],
    wanted: Collection[str] | None,
) -> Context:
    """Scale some columns of a grid, and report the scales if they were chosen automatically."""
    grid, choices = grid.without_notes(), _choices(scales, None, names)
    columns = choices.columns | dict.fromkeys(unwanted, Scale("drop"))
    if wanted is not None:
        columns = {name: columns.get(name, choices.default) for name in wanted}
    default = choices.default if wanted is None else Scale("drop")
    scaling = Scaling(columns, default, choices.names).fit(grid)
    if any(columns.get(name, default).kind == "auto" for name in scaling.columns):
        notice = "# The scales chosen. To change them, edit this as a file for --scale.\n%r\n"
        logging.getLogger("conlat").info(notice, scaling)
    return scaling.context(grid)


def _grid(table: Any, format: str | None, encoding: str | None, sheet: Any, header: bool) -> Grid:
    if isinstance(table, Mapping):
        return _mapping_grid(table)
    opened = open_table(table, format, encoding)
    if isinstance(opened, Source) and opened.format not in grids.FORMATS:
        raise opened.error(f"only a table can be scaled, and this is a {opened.format} file")
    return grids.read_grid(opened, sheet=sheet, header=header).without_notes()


def _mapping_grid(table: Mapping[Any, Any]) -> Grid:
    for name, cells in table.items():
        if isinstance(cells, str | Mapping | set) or not isinstance(cells, Collection):
            raise ConlatError(f"column {name!r} must be a list of values, not {cells!r}")
    lengths = {len(cells) for cells in table.values()}
    if len(lengths) > 1:
        raise ConlatError(f"the columns differ in length: {sorted(lengths)}")
    columns = [Column.of(list(map(cell_text, cells))) for cells in table.values()]
    return Grid(list(map(cell_text, table)), columns, range(max(lengths, default=0)))


def _choices(scales: Any, default: Any, names: NamesColumn) -> Scaling:
    if isinstance(scales, Scaling):
        choices = scales
    elif isinstance(scales, Mapping):
        choices = Scaling.of(scales)
    elif (
        isinstance(scales, Scale) or scales is None or (isinstance(scales, str) and scales in KINDS)
    ):
        choices = Scaling(default=Scale.of(scales or "auto"))
    elif isinstance(scales, os.PathLike) or (
        isinstance(scales, str) and ("." in scales or os.path.exists(scales))
    ):
        source = load(scales)
        choices = Scaling.from_toml("\n".join(source.lines()), source.name)
    else:
        raise unknown("scale", scales, KINDS)
    choices = choices if default is None else replace(choices, default=Scale.of(default))
    return choices if names is None else replace(choices, names=names)
