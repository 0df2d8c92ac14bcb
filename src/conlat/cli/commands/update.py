"""``conlat update``."""

import logging
from typing import Annotated, Any

from cyclopts import Parameter

import conlat
from conlat.cli.options import OUTPUT, Output, split_names
from conlat.cli.reading import READING, Reading
from conlat.errors import ConlatError


def update(
    lattice: Annotated[
        str, Parameter(help="A saved lattice, which is replaced unless -o is given.")
    ],
    new_rows: Annotated[
        str | None,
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
        str | None, Parameter(help="A file of columns to add, with a row for each object.")
    ] = None,
    remove_objects: Annotated[list[str] | None, Parameter(help="Names, between commas.")] = None,
    remove_attributes: Annotated[list[str] | None, Parameter(help="Names, between commas.")] = None,
    workers: Annotated[int | None, Parameter(help="Threads; by default all cores.")] = None,
    reading: Reading = READING,
    output: Output = OUTPUT,
) -> None:
    """Bring a saved lattice up to date, all at once or not at all. Removals are made first.

    Example: `conlat update animals.conlat new-animals.csv --remove-objects dodo`
    """
    from conlat.cli.printing import show
    from conlat.formats import native
    from conlat.formats.source import load

    if not (new_rows or add_attributes or remove_objects or remove_attributes):
        raise ConlatError(
            "nothing to change; give a file of new rows, or see `conlat update --help`"
        )
    before: Any = native.read(load(lattice))
    after = before
    if remove_objects:
        after = conlat.remove_objects(after, split_names(remove_objects), workers=workers)
    if remove_attributes:
        after = conlat.remove_attributes(after, split_names(remove_attributes), workers=workers)
    if add_attributes:
        after = conlat.add_attributes(after, reading.context(add_attributes), workers=workers)
    if new_rows:
        rows = reading.context(new_rows)
        after = conlat.add_objects(after, rows, new_attributes=new_attributes, workers=workers)
    changes = f" {conlat.changes(before, after)}" if isinstance(after, conlat.Lattice) else ""
    if output.output or output.format:
        show(after, output)
    if not output.output:
        conlat.write(after, lattice, format="conlat")
    logging.getLogger("conlat").info("%s.%s", after.title(), changes)


COMMANDS = [update]
