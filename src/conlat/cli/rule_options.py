"""The options that the commands on implications share."""

from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter

from conlat.cli.options import CHOOSING, MinSupport, offering, parse_share

MaxPremise = Annotated[int | None, Parameter(metavar="N", help="The most attributes in a premise.")]
Basis = Annotated[
    str,
    Parameter(
        metavar="BASIS",
        help="canonical (the default: fewest rules) or proper (smallest premises).",
        completer=offering("canonical proper"),
    ),
]


@Parameter(name="*", group=CHOOSING)
@dataclass(frozen=True, kw_only=True)
class Premises:
    min_support: MinSupport = "0"
    max_premise: MaxPremise = None

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments for a search."""
        return {"min_support": parse_share(self.min_support), "max_premise": self.max_premise}


PREMISES = Premises()
