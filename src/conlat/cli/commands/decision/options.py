"""The options that the commands on decision contexts share."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from conlat.cli.options import NAMES
from conlat.cli.reading import Reading
from conlat.errors import ConlatError

if TYPE_CHECKING:
    from conlat.core.context import Context

Decisions = Annotated[
    list[str],
    NAMES,
    Parameter(help="The decision attributes, or a column such as a class label."),
]


def decision_table(
    file: str, decisions: list[str], reading: Reading
) -> "tuple[Context, list[str]]":
    """Read a context, scaling it if a decision is many-valued, and the names of its decisions."""
    from conlat.api.decision.inputs import scale_for_labels
    from conlat.api.files import open_table

    table = open_table(file, reading.input_format, reading.encoding)
    scale: Any = reading.scale or scale_for_labels(
        table, decisions, reading.sheet, not reading.no_header
    )
    return replace(reading, scale=scale).context(table), decisions


def new_objects(file: str, rules: Any, reading: Reading) -> Any:
    """Read rows to apply rules to: as cells, if the rules' own scales must be used on them."""
    from conlat.api.files import open_table
    from conlat.formats import grids

    table = open_table(file, None, reading.encoding)
    is_table = table.format in grids.FORMATS
    if is_table and rules.scaling is not None:
        return grids.read_grid(table, header=not reading.no_header)
    plain = Reading(names=reading.names, no_header=reading.no_header) if is_table else Reading()
    new = plain.context(table)
    if reading.drop or reading.keep:
        return new.subcontext(attributes=[it for it in new.attributes if it in rules.conditions])
    return new


def at_most_one(**given: Any) -> None:
    """Refuse flags that ask for different results."""
    flags = [f"--{name.replace('_', '-')}" for name, value in given.items() if value]
    if len(flags) > 1:
        raise ConlatError(f"{flags[0]} and {flags[1]} do not go together; give one of them")
