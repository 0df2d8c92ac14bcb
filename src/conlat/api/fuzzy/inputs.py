"""Accepts whatever a user has where a fuzzy context is wanted."""

import logging
import os
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from conlat.api.files import Chosen
from conlat.api.files import read as read_ordinary
from conlat.core.cells import cell_text
from conlat.core.concepts import Concepts
from conlat.core.context import Context
from conlat.core.crosstable import NamesColumn
from conlat.core.display import MAX_NAMES
from conlat.core.grid import Column, Grid, Spelled, is_frame
from conlat.core.names import Names, listed_names
from conlat.core.records import as_text
from conlat.errors import InputError
from conlat.formats.source import PathLike, Source, load
from conlat.theories.fuzzy.context import FuzzyContext


def as_fuzzy(source: Any, **settings: Any) -> FuzzyContext:
    """Return a fuzzy context, read from a path or made of a table if need be.

    The settings are those of `FuzzyContext`. Any that is not None replaces the source's own.
    """
    given = {name: value for name, value in settings.items() if value is not None}
    if isinstance(source, str | os.PathLike):
        return read(source, **given)
    if isinstance(source, FuzzyContext):
        return source.using(**given) if any(given.values()) or "levels" in given else source
    return FuzzyContext(source, **given)


def _chosen(attributes: Names, drop: Chosen, keep: Chosen) -> np.ndarray:
    kept = attributes.indices(attributes if keep is None else keep)
    return kept[~np.isin(kept, attributes.indices(() if drop is None else drop))]


def _stored(source: Source) -> Context | FuzzyContext:
    """Read the context in a file that is not a table."""
    from conlat.formats import fuzzy, native

    if source.format == "json" and (context := fuzzy.read_json(source)) is not None:
        return context
    if source.format != "conlat":
        return read_ordinary(source)
    value = native.read(source)
    value = value.context if isinstance(value, Concepts) else value
    if not isinstance(value, Context | FuzzyContext):
        raise source.error(f"it holds a {type(value).__name__}, not a table of degrees")
    return value


def read(
    path: PathLike,
    *,
    levels: int | None = None,
    logic: str | None = None,
    hedge: str | None = None,
    round: bool = False,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool = True,
    names: NamesColumn = None,
    drop: Chosen = None,
    keep: Chosen = None,
) -> FuzzyContext:
    """Read a fuzzy context: a table of degrees, or a list of object, attribute and degree.

    Parameters
    ----------
    path
        A CSV, TSV, xlsx, Parquet, JSON or .conlat file, or "-" for standard input. The file of an
        ordinary context gives degrees 0 and 1, and a saved result gives its context.
    levels, logic, hedge, round
        As for `Context`. A JSON or .conlat file keeps its own unless they are given.
    format, encoding, sheet, header, names, drop, keep
        As for `conlat.read`. The format "triples" says that a table is a list.

    Raises
    ------
    InputError
        If a cell is empty, no number, outside [0, 1] or off the chain.

    Examples
    --------
    >>> read("examples/planets.csv", logic="godel").title()
    'Fuzzy context of 8 objects and 4 attributes (L3, Gödel)'
    """
    from conlat.formats import fuzzy

    source = load(path, format=format, encoding=encoding)
    choose = partial(_chosen, drop=drop, keep=keep)
    settings = {"levels": levels, "logic": logic, "hedge": hedge, "round": round}
    if source.format in fuzzy.TABLE_FORMATS:
        given = {name: value for name, value in settings.items() if value is not None}
        context = fuzzy.read_table(source, sheet, header, names, choose, **given)
    else:
        whole = as_fuzzy(_stored(source), **settings)
        context = whole.subcontext(attributes=whole.attributes.pick(choose(whole.attributes)))
    columns = as_text(tuple(context.attributes), MAX_NAMES)
    logging.getLogger("conlat").info("%s: %s: %s", source.name, context.title(), columns)
    return context


def _array_grid(table: Any) -> Grid:
    from conlat.theories.fuzzy.cells import cells_of

    if isinstance(table, Mapping):
        raise InputError("give raw data as a data frame, a 2-D array or a path")
    values = cells_of(table).values
    rows = np.arange(len(values))

    def column_of(numbers: np.ndarray) -> Column:
        return Column(rows, Spelled(len(rows), lambda at: cell_text(numbers[at].item())), numbers)

    columns = list(map(column_of, values.T))
    return Grid(list(map(str, range(len(columns)))), columns, range(len(values)))


def scale(
    table: Any,
    memberships: Mapping[Any, Any] | None = None,
    *,
    default: Any = "min_max",
    missing: str | float = "error",
    levels: int | None = None,
    logic: str = "lukasiewicz",
    hedge: str = "none",
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool = True,
    names: NamesColumn = None,
    drop: Chosen = None,
    keep: Chosen = None,
) -> FuzzyContext:
    """Turn a table of raw numbers into a fuzzy context, through membership functions.

    Parameters
    ----------
    table
        A data frame, a 2-D array, or the path of a CSV, TSV, xlsx or Parquet file.
    memberships
        For some columns: a function, ``{label: function}`` for several attributes that are named
        "column=label", or None to leave the column out. A function is `min_max`, `likert`,
        `triangular` or `trapezoidal`, such a call as text, or any map from an array to degrees.
    default
        The same for every other column.
    missing
        What an empty cell is: "error", "drop" to leave out its object, or a degree such as 0.
    levels
        The chain that the degrees are rounded to. By default it is L5, or the shortest that holds
        every possible answer if all columns are `likert` items.
    logic, hedge
        As for `Context`.
    format, encoding, sheet, header, names, drop, keep
        As for `read`.

    Examples
    --------
    >>> import pandas as pd
    >>> people = pd.DataFrame({"age": [22, 35, 61], "mood": [5, 2, 3]}, ["Ann", "Bo", "Cy"])
    >>> ages = {"young": "trapezoidal(0, 0, 25, 45)", "old": "min_max(40, 70)"}
    >>> scale(people, {"age": ages, "mood": "likert(1, 5)"})
    Fuzzy context of 3 objects and 3 attributes (L5, Łukasiewicz)
         age=young  age=old  mood
    Ann  1          0        1
    Bo   0.5        0        0.25
    Cy   0          0.75     0.5
    """
    from conlat.formats.grids import read_grid
    from conlat.theories.fuzzy.fuzzifying import fuzzify

    if isinstance(table, str | os.PathLike):
        grid = read_grid(load(table, format=format, encoding=encoding), sheet=sheet, header=header)
    else:
        grid = read_grid(table) if is_frame(table) else _array_grid(table)
    if memberships is not None and not isinstance(memberships, Mapping):
        memberships, default = None, memberships
    dropped = [] if drop is None else listed_names(drop)
    if names is None and grid.header and grid.header[0] in dropped:
        names = False
    choose = partial(_chosen, drop=dropped, keep=keep)
    cells, suggested = fuzzify(
        grid.without_notes(), memberships or {}, default, names, choose, missing
    )
    chain = suggested if levels is None else levels
    context = FuzzyContext(cells, levels=chain, logic=logic, hedge=hedge, round=True)
    logging.getLogger("conlat").info("Rounded to the nearest degree: %s", context.title())
    return context
