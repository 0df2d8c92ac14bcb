"""The options that say how to read a table of degrees."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

import conlat
from conlat.cli.options import split_names
from conlat.cli.reading import Reading
from conlat.errors import ConlatError

if TYPE_CHECKING:
    from conlat.theories.fuzzy.context import FuzzyContext


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class TableReading(Reading):
    scale: Annotated[str | None, Parameter(parse=False)] = None  # `conlat fuzzy scale` does that

    def options(self) -> dict[str, Any]:
        names = {"none": False, "first": True}.get(self.names or "", self.names)
        drop, keep = (texts and split_names(texts) for texts in (self.drop, self.keep))
        return super().options() | {"names": names, "drop": drop, "keep": keep}


@Parameter(name="*", group="Degrees")
@dataclass(frozen=True, kw_only=True)
class Degrees:
    levels: Annotated[
        int | None,
        Parameter(help="The chain's length: 5 is 0, 0.25, ..., 1. By default the shortest to fit."),
    ] = None
    logic: Annotated[
        str | None, Parameter(help="lukasiewicz (the default), godel or nilpotent.")
    ] = None
    hedge: Annotated[
        str | None,
        Parameter(help="Where globalization applies: none (default), objects, attributes or both."),
    ] = None
    round: Annotated[bool, Parameter(help="Round each value to the nearest degree.")] = False

    def context(self, file: str, reading: TableReading) -> "FuzzyContext":
        """Read a fuzzy context, and report what was read."""
        return conlat.fuzzy.read(file, **vars(self), **reading.options())


def parse_memberships(texts: list[str]) -> tuple[dict[str, Any], Any]:
    """Read ``[COLUMN[:LABEL]=]FUNCTION`` texts; return the columns' functions and the default."""
    chosen: dict[str, Any] = {}
    for text in texts:
        target, _, call = text.rpartition("=")
        column, _, label = target.rpartition(":") if ":" in target else (target, "", "")
        function = None if call.strip() == "none" else call
        if column in chosen and not (label and isinstance(chosen[column], dict)):
            raise ConlatError(
                f"--membership {text!r} repeats a column; give each function of one column "
                "a label, as in age:young=..."
            )
        chosen[column] = chosen.get(column, {}) | {label: call} if label else function
    return chosen, chosen.pop("", "min_max")


TABLE_READING, DEGREES = TableReading(), Degrees()
