"""Files of degrees: a table, a list of object, attribute and degree, or JSON."""

from dataclasses import replace
from typing import Any

from conlat.core.crosstable import NamesColumn
from conlat.errors import InputError
from conlat.formats.grids import FORMATS, read_grid
from conlat.formats.json_context import parse
from conlat.formats.source import Source
from conlat.theories.fuzzy.context import FuzzyContext
from conlat.theories.fuzzy.grids import Choose, degrees_in

LIST_FORMAT = "triples"
TABLE_FORMATS = (*FORMATS, LIST_FORMAT)


def read_table(
    source: Source,
    sheet: str | int | None,
    header: bool,
    names: NamesColumn,
    choose: Choose,
    **settings: Any,
) -> FuzzyContext:
    """Read a table or a list from one of `TABLE_FORMATS`."""
    is_list = source.format == LIST_FORMAT
    grid = read_grid(replace(source, stated="") if is_list else source, sheet=sheet, header=header)
    try:
        return FuzzyContext(
            degrees_in(grid, names=names, is_list=is_list, choose=choose), **settings
        )
    except InputError as error:
        raise error if error.source else grid.error(error.cause) from None


def read_json(source: Source) -> FuzzyContext | None:
    """Read what `FuzzyContext.to_json` gives. Return None for JSON of any other layout."""
    stored = parse(source)
    if not isinstance(stored, dict) or "degrees" not in stored:
        return None
    given = {key: stored[key] for key in ("levels", "logic", "hedge") if key in stored}
    names = [stored.get("objects"), stored.get("attributes")]
    if not all(isinstance(each, list | None) for each in names):
        raise source.error('"objects" and "attributes" must be lists of names')
    try:
        return FuzzyContext(stored["degrees"], *names, **given)
    except InputError as error:
        raise source.error(error.cause) from None
