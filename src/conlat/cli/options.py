"""Options that several commands share, so that each has one name and one meaning."""

import csv
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from decimal import Decimal
from typing import Annotated, Any

from cyclopts import Parameter

from conlat.errors import ConlatError

File = Annotated[
    str, Parameter(help="The input file, or - for standard input.", allow_leading_hyphen=True)
]
CountOnly = Annotated[bool, Parameter(help="Print only how many there are.")]
MinSupport = Annotated[
    str, Parameter(help="The least number of objects: 10, or a share such as 5% or 0.05.")
]


def split_names(texts: Iterable[str]) -> list[str]:
    """Read names between commas. One that holds a comma stands in double quotes."""
    rows = csv.reader((" ".join(text.splitlines()) for text in texts), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


def parse_share(text: str, flag: str = "--min-support") -> int | float:
    """Read "10" as a number of objects, and "5%" or "0.05" as a fraction."""
    try:
        value = (
            int(text)
            if text.isdecimal()
            else float(Decimal(text.removesuffix("%")) / (100 if text.endswith("%") else 1))
        )
    except (ArithmeticError, ValueError):
        value = -1.0
    if isinstance(value, float) and not 0 <= value <= 1:
        raise ConlatError(
            f"{flag} takes a number of objects, such as 10, or a share, such as 5%, not {text!r}"
        )
    return value


@Parameter(name="*", group="Running")
@dataclass(frozen=True, kw_only=True)
class Running:
    workers: Annotated[int | None, Parameter(help="Threads; by default all cores.")] = None
    limit: Annotated[int | None, Parameter(help="Stop after this many results.")] = None
    timeout: Annotated[float | None, Parameter(help="Stop after this many seconds.")] = None
    cluster: Annotated[
        str | None,
        Parameter(
            help="Run on the workers of the Dask scheduler at this address.", metavar="ADDRESS"
        ),
    ] = None

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments for a search."""
        return asdict(self)


@Parameter(name="*", group="Output")
@dataclass(frozen=True, kw_only=True)
class Output:
    output: Annotated[
        str | None,
        Parameter(
            name=["--output", "-o"],
            help="A file to write; its extension sets the format. "
            "Concepts also go to a FOLDER/ of Parquet parts, which can be resumed.",
        ),
    ] = None
    format: Annotated[
        str | None,
        Parameter(
            help="table (the default), json, csv, tsv, xlsx, tex or conlat. For results also "
            "jsonl, itemsets, parquet and graphml; for contexts cxt, fimi, cex and slf."
        ),
    ] = None
    no_extents: Annotated[bool, Parameter(help="Leave out the extents of concepts.")] = False


RUNNING, OUTPUT = Running(), Output()
"""The defaults."""
