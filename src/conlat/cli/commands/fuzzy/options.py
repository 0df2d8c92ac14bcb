"""The options that say how to read a table of degrees."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter

import conlat
from conlat.cli.options import READING_GROUP, offering
from conlat.cli.reading import Reading
from conlat.errors import ConlatError

if TYPE_CHECKING:
    from conlat.theories.fuzzy.context import FuzzyContext


@Parameter(name="*", group=READING_GROUP)
@dataclass(frozen=True, kw_only=True)
class TableReading(Reading):
    scale: Annotated[str | None, Parameter(parse=False)] = None  # `conlat fuzzy scale` does that

    def options(self) -> dict[str, Any]:
        names = {"none": False, "first": True}.get(self.names or "", self.names)
        return super().options() | {"names": names, "drop": self.drop, "keep": self.keep}


Levels = Annotated[
    int | None,
    Parameter(
        metavar="N",
        help="The chain's length: 5 is 0, 0.25, ..., 1. By default the shortest to fit.",
    ),
]
Logic = Annotated[
    str | None,
    Parameter(
        metavar="LOGIC",
        help="lukasiewicz (the default), godel or nilpotent.",
        completer=offering("lukasiewicz godel nilpotent"),
    ),
]
Hedge = Annotated[
    str | None,
    Parameter(
        metavar="SIDE",
        help="Where globalization applies: none (default), objects, attributes or both.",
        completer=offering("none objects attributes both"),
    ),
]
_DEGREES = Group("Degrees", sort_key=1)


@Parameter(name="*", group=_DEGREES)
@dataclass(frozen=True, kw_only=True)
class Chain:
    """For results that depend on neither the logic nor the hedge."""

    levels: Levels = None
    round: Annotated[bool, Parameter(help="Round each value to the nearest degree.")] = False

    def context(self, file: str, reading: TableReading) -> "FuzzyContext":
        """Read a fuzzy context, and report what was read."""
        return conlat.fuzzy.read(file, **vars(self), **reading.options())


@Parameter(name="*", group=_DEGREES)
@dataclass(frozen=True, kw_only=True)
class Degrees(Chain):
    logic: Logic = None
    hedge: Hedge = None


def parse_memberships(texts: list[str]) -> tuple[dict[str, Any], Any]:
    """Read ``[COLUMN[:LABEL]=]FUNCTION`` texts; return the columns' functions and the default."""
    chosen: dict[str, Any] = {}
    for text in texts:
        target, _, call = text.rpartition("=")
        # In a header such as "Q1: I attend", a space follows the colon.
        labelled = re.fullmatch(r"(.*):([^\s:][^:]*)", target)
        column, label = labelled.groups() if labelled else (target, "")
        function = None if call.strip() == "none" else call
        if column in chosen and not (label and isinstance(chosen[column], dict)):
            raise ConlatError(
                f"--membership {text!r} repeats a column; give each function of one column "
                "a label, as in age:young=..."
            )
        chosen[column] = chosen.get(column, {}) | {label: call} if label else function
    return chosen, chosen.pop("", "min_max")


TABLE_READING, CHAIN, DEGREES = TableReading(), Chain(), Degrees()
