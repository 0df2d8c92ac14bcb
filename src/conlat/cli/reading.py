"""The options that say how to read a file."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

if TYPE_CHECKING:
    from conlat.core.context import Context


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class FileReading:
    input_format: Annotated[
        str | None, Parameter(help="The input's format, if its extension does not tell.")
    ] = None
    encoding: Annotated[
        str | None, Parameter(help="The text's encoding, such as gb18030; by default, detected.")
    ] = None
    sheet: Annotated[
        str | None, Parameter(help="The sheet of a workbook, by name or by number from 1.")
    ] = None
    no_header: Annotated[bool, Parameter(help="The table's first row is data.")] = False

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments that the readers of every theory take."""
        text = {"format": self.input_format, "encoding": self.encoding}
        return text | {"sheet": self.sheet, "header": not self.no_header}


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class Reading(FileReading):
    def context(self, file: str) -> "Context":
        """Read a context, and report what was read."""
        from conlat.api.inputs import as_context

        return as_context(file)


FILE_READING, READING = FileReading(), Reading()
