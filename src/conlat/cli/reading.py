"""The options that say how to read a file."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from conlat.cli.options import NAMES, READING_GROUP, PathText

if TYPE_CHECKING:
    from conlat.core.context import Context

Encoding = Annotated[
    str | None,
    Parameter(
        metavar="NAME",
        group=READING_GROUP,
        help="The text's encoding, such as gb18030; by default, detected.",
    ),
]


@Parameter(name="*", group=READING_GROUP)
@dataclass(frozen=True, kw_only=True)
class FileReading:
    input_format: Annotated[
        str | None,
        Parameter(metavar="FORMAT", help="The input's format, if its extension does not tell."),
    ] = None
    encoding: Encoding = None
    sheet: Annotated[
        str | None,
        Parameter(metavar="NAME|N", help="The sheet of a workbook, by name or by number from 1."),
    ] = None
    no_header: Annotated[bool, Parameter(help="The table's first row is data.")] = False

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments that the readers of every theory take."""
        text = {"format": self.input_format, "encoding": self.encoding}
        return text | {"sheet": self.sheet, "header": not self.no_header}


@Parameter(name="*", group=READING_GROUP)
@dataclass(frozen=True, kw_only=True)
class Reading(FileReading):
    names: Annotated[
        str | None,
        Parameter(metavar="COLUMN", help="The column that names the objects, or first, or none."),
    ] = None
    scale: Annotated[
        PathText | None,
        Parameter(
            metavar="SCALE|FILE",
            help="Scale a many-valued table: auto, a scale such as nominal, or a TOML file.",
        ),
    ] = None
    drop: Annotated[
        list[str] | None, NAMES, Parameter(help="Attributes or columns to leave out.")
    ] = None
    keep: Annotated[
        list[str] | None, NAMES, Parameter(help="The only attributes or columns to read.")
    ] = None

    def value(self, file: str) -> Any:
        """Read a context or a stored result, and report what was read."""
        from conlat.api.files import read
        from conlat.core.context import Context

        names = {"none": False, "first": True}.get(self.names or "", self.names)
        value = read(
            file, **self.options(), names=names, scale=self.scale, drop=self.drop, keep=self.keep
        )
        if isinstance(value, Context):
            sides = _side(value.objects, "object", 3), _side(value.attributes, "attribute", 12)
            logging.getLogger("conlat").info("Read %s and %s.", *sides)
        return value

    def context(self, file: str) -> "Context":
        """Read a context, or that of a stored result, and report what was read."""
        from conlat.api.inputs import as_context

        value = self.value(file)
        if (context := as_context(value)) is not value:
            logging.getLogger("conlat").info(
                "Starting from the context of %s. To export the stored result, use `convert`.",
                file,
            )
        return context


def _side(names: Sequence[str], noun: str, most: int) -> str:
    from conlat.core.display import counted, printable

    shown = [printable(name[:40]) for name in names[:most]] + ["..."] * (len(names) > most)
    return counted(len(names), noun) + f" ({', '.join(shown)})" * bool(shown)


READING = Reading()
