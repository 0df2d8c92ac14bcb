"""``conlat update``."""

import logging
from typing import Annotated, Any

from cyclopts import Parameter

import conlat
from conlat.cli.options import (
    CONCEPT_OUTPUT,
    NAMES,
    ConceptOutput,
    PathText,
    Workers,
    refuse_unused,
)
from conlat.cli.reading import READING, Reading
from conlat.errors import ConlatError


def update(
    lattice: Annotated[
        PathText, Parameter(help="A saved lattice, which is replaced unless -o is given.")
    ],
    new_rows: Annotated[
        PathText | None,
        Parameter(
            help="A file of objects to add, or - for standard input.", allow_leading_hyphen=True
        ),
    ] = None,
    /,
    *,
    new_attributes: Annotated[
        bool, Parameter(help="Add the attributes of the new rows that the lattice lacks.")
    ] = False,
    add_attributes: Annotated[
        PathText | None,
        Parameter(metavar="FILE", help="A file of columns to add, with a row for each object."),
    ] = None,
    remove_objects: Annotated[
        list[str] | None, NAMES, Parameter(help="Objects to take out.")
    ] = None,
    remove_attributes: Annotated[
        list[str] | None, NAMES, Parameter(help="Attributes to take out.")
    ] = None,
    workers: Workers = None,
    reading: Reading = READING,
    output: ConceptOutput = CONCEPT_OUTPUT,
) -> None:
    """Bring a saved lattice up to date, all at once or not at all. Removals are made first.

    Example: `conlat lattice examples/animals.csv -o animals.conlat`, then
    `conlat update animals.conlat examples/new-animals.csv --remove-objects fox`
    """
    from conlat.cli.printing import show
    from conlat.formats import native
    from conlat.formats.source import load

    if not (new_rows or add_attributes or remove_objects or remove_attributes):
        raise ConlatError(
            "nothing to change; give a file of new rows, or see `conlat update --help`"
        )
    if not new_rows:
        refuse_unused("without new rows", new_attributes=new_attributes)
        if not add_attributes:
            refuse_unused("without a file to add", reading)
    before: Any = native.read(load(lattice))
    after = before
    if remove_objects:
        after = conlat.remove_objects(after, remove_objects, workers=workers)
    if remove_attributes:
        after = conlat.remove_attributes(after, remove_attributes, workers=workers)
    if add_attributes:
        after = conlat.add_attributes(after, reading.context(add_attributes), workers=workers)
    if new_rows:
        rows = _rows(new_rows, after, reading)
        after = conlat.add_objects(after, rows, new_attributes=new_attributes, workers=workers)
    changes = f" {conlat.changes(before, after)}" if isinstance(after, conlat.Lattice) else ""
    if output.output or output.format:
        show(after, output)
    if not output.output:
        conlat.write(after, lattice, format="conlat")
    logging.getLogger("conlat").info("%s.%s", after.title(), changes)


def _rows(file: str, lattice: Any, reading: Reading) -> Any:
    from conlat.api.files import open_table
    from conlat.api.inputs import as_context
    from conlat.api.update import raw_rows

    table = open_table(file, reading.input_format, reading.encoding)
    grid = raw_rows(as_context(lattice), table, sheet=reading.sheet, header=not reading.no_header)
    if grid is None:
        return reading.context(table)
    choices = {name: getattr(reading, name) for name in ("scale", "names", "drop", "keep")}
    refuse_unused("here, as the lattice keeps its columns and their scales", **choices)
    return grid


COMMANDS = [update]
