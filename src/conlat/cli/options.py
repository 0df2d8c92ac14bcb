"""Options that several commands share, so that each has one name and one meaning."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from cyclopts import Group, Parameter, Token

from conlat.errors import ConlatError

if TYPE_CHECKING:
    PathText = str
else:
    # The value stays text, which keeps "-" and a final "/". Path makes the shell offer files.
    PathText = str | Path

CHOOSING, WRITING, DRAWING_GROUP, READING_GROUP, RUNNING_GROUP = (
    Group(title, sort_key=place)
    for place, title in enumerate(
        [
            "Which results",
            "Output",
            "Drawing (with -o FILE.svg, png, pdf, tex, dot or html)",
            "Reading",
            "Running",
        ],
        2,
    )
)


def offering(words: str) -> Callable[[Any], list[str]]:
    """Return a shell completer. The library checks the value, and suggests the nearest one."""
    return lambda _: words.split()


def _split(_: Any, tokens: Sequence[Token]) -> list[str]:
    from conlat.formats.arrows import split_names

    return [name for token in tokens for name in split_names(token.value)]


NAMES = Parameter(converter=_split, metavar="A,B")
"""Names between commas, in an option that may be repeated. Double quotes protect a comma."""

File = Annotated[
    PathText, Parameter(help="The input file, or - for standard input.", allow_leading_hyphen=True)
]
Target = Annotated[
    PathText | None,
    Parameter(name="OUT", help="The file to write, as with -o.", allow_leading_hyphen=True),
]
CountOnly = Annotated[bool, Parameter(help="Print only how many there are.")]
MinSupport = Annotated[
    str,
    Parameter(
        metavar="N|SHARE", help="The least number of objects: 10, or a share such as 5% or 0.05."
    ),
]
Workers = Annotated[
    int | None,
    Parameter(
        metavar="N", group=RUNNING_GROUP, help="The most threads to use; by default all cores."
    ),
]
Limit = Annotated[
    int | None, Parameter(metavar="N", group=RUNNING_GROUP, help="Stop after this many results.")
]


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


def parse_fraction(text: str, flag: str) -> float:
    """Read "90%" or "0.9"."""
    with suppress(ConlatError):
        if (share := parse_share(text)) <= 1:
            return share
    raise ConlatError(f"{flag} takes a share, such as 90% or 0.9, not {text!r}")


def refuse_unused(when: str, *groups: Any, **given: Any) -> None:
    """Refuse options that would be ignored: those set in some groups, and the true ones given."""
    for group in groups:
        given |= {it.name: getattr(group, it.name) != it.default for it in fields(group)}
    for name in filter(given.get, given):
        raise ConlatError(f"--{name.replace('_', '-')} has no effect {when}; leave it out")


@Parameter(name="*", group=RUNNING_GROUP)
@dataclass(frozen=True, kw_only=True)
class RunningHere:
    """For work that cannot be spread over a cluster."""

    workers: Workers = None
    limit: Limit = None
    timeout: Annotated[
        float | None, Parameter(metavar="SECONDS", help="Stop after this many seconds.")
    ] = None

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments for a search."""
        return asdict(self)


@Parameter(name="*", group=RUNNING_GROUP)
@dataclass(frozen=True, kw_only=True)
class Running(RunningHere):
    cluster: Annotated[
        str | None,
        Parameter(
            metavar="ADDRESS", help="Run on the workers of the Dask scheduler at this address."
        ),
    ] = None


@Parameter(name="*", group=WRITING)
@dataclass(frozen=True, kw_only=True)
class Output:
    output: Annotated[
        PathText | None,
        Parameter(
            name=["--output", "-o"],
            metavar="FILE",
            help="A file to write; its extension sets the format. "
            "Concepts also go to a FOLDER/ of Parquet parts, which can be resumed.",
            allow_leading_hyphen=True,
        ),
    ] = None
    format: Annotated[
        str | None,
        Parameter(
            metavar="FORMAT",
            help="table (the default), json, csv, tsv, xlsx, tex or conlat. For results also "
            "jsonl, itemsets, parquet and graphml; for contexts cxt, fimi, cex and slf.",
            completer=offering("table json csv tsv tex jsonl itemsets graphml cxt fimi cex slf"),
        ),
    ] = None

    def to(self, target: str | None) -> Self:
        """Return these options with the file that an argument names, if there is one."""
        if target and self.output:
            raise ConlatError("name the file to write once, with or without -o")
        return replace(self, output=target or self.output)


@Parameter(name="*", group=WRITING)
@dataclass(frozen=True, kw_only=True)
class ConceptOutput(Output):
    no_extents: Annotated[bool, Parameter(help="Leave out the extents of concepts.")] = False


RUNNING_HERE, RUNNING, OUTPUT, CONCEPT_OUTPUT = RunningHere(), Running(), Output(), ConceptOutput()
"""The defaults."""
