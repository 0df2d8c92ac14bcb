"""The options that say which concepts are wanted."""

from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter

from conlat.cli.options import CHOOSING, MinSupport, offering, parse_share

Kind = Annotated[
    str,
    Parameter(
        metavar="KIND",
        help="formal (the default); the modal property or object; "
        "or the three-way oe, ae, aep or oeo.",
        completer=offering("formal property object oe ae aep oeo"),
    ),
]


@Parameter(name="*", group=CHOOSING)
@dataclass(frozen=True, kw_only=True)
class Query:
    kind: Kind = "formal"
    min_support: MinSupport = "0"
    max_support: Annotated[
        str | None,
        Parameter(metavar="N|SHARE", help="The greatest number of objects, or the greatest share."),
    ] = None
    min_intent: Annotated[int, Parameter(metavar="N", help="The least number of attributes.")] = 0
    max_intent: Annotated[
        int | None, Parameter(metavar="N", help="The greatest number of attributes.")
    ] = None
    where: Annotated[
        str | None,
        Parameter(
            metavar="FORMULA",
            help="A formula that intents must satisfy, such as 'flies and not (swims or hunts)'. "
            "With --kind oe or oeo, no:swims speaks of the negative part.",
            allow_leading_hyphen=True,
        ),
    ] = None

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments for a search."""
        most = None if self.max_support is None else parse_share(self.max_support, "--max-support")
        return vars(self) | {"min_support": parse_share(self.min_support), "max_support": most}


QUERY = Query()
