"""The options that the triadic commands share."""

import logging
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from conlat.cli.options import CHOOSING, NAMES, READING_GROUP
from conlat.cli.reading import FileReading
from conlat.errors import ConlatError

if TYPE_CHECKING:
    from conlat.theories.triadic.context import TriadicContext

MinSizes = Annotated[
    str,
    Parameter(
        metavar="N,N,N",
        help="The least numbers of objects, attributes and conditions, such as 1,1,1.",
    ),
]


def parse_sizes(text: str) -> list[int]:
    """Read "1,1,1"."""
    sizes = [size.strip() for size in text.replace("，", ",").split(",")]
    if len(sizes) != 3 or not all(size.isdecimal() and len(size) < 20 for size in sizes):
        raise ConlatError(f"--min-sizes takes three whole numbers, such as 1,1,1, not {text!r}")
    return [int(size) for size in sizes]


@Parameter(name="*", group=READING_GROUP)
@dataclass(frozen=True, kw_only=True)
class TriadicReading(FileReading):
    def context(self, file: str) -> "TriadicContext":
        """Read a triadic context, and report what was read."""
        from conlat.api.triadic.files import read

        context = read(file, **self.options())
        logging.getLogger("conlat").info("%s.", context.title())
        return context


@Parameter(name="*", group=CHOOSING)
@dataclass(frozen=True, kw_only=True)
class Elements:
    objects: Annotated[list[str] | None, NAMES, Parameter(help="Some objects.")] = None
    attributes: Annotated[list[str] | None, NAMES, Parameter(help="Some attributes.")] = None
    conditions: Annotated[list[str] | None, NAMES, Parameter(help="Some conditions.")] = None

    def sets(self, axes: int | None = None) -> dict[str, Any]:
        """Return the sets that were given, as keyword arguments; check that `axes` were."""
        given = {keyword: names for keyword, names in vars(self).items() if names is not None}
        if axes is not None and len(given) != axes:
            amount = "one" if axes == 1 else "two"
            raise ConlatError(f"give exactly {amount} of --objects, --attributes and --conditions")
        return given


TRIADIC_READING, ELEMENTS = TriadicReading(), Elements()
