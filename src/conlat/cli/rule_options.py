"""The options that the commands on implications share."""

from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter

from conlat.cli.options import MinSupport, Output, parse_share

MaxPremise = Annotated[int | None, Parameter(help="The most attributes in a premise.")]
Basis = Annotated[
    str,
    Parameter(help="canonical (the default: fewest rules) or proper (smallest premises)."),
]


@Parameter(name="*", group="Which rules")
@dataclass(frozen=True, kw_only=True)
class Premises:
    min_support: MinSupport = "0"
    max_premise: MaxPremise = None

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments for a search."""
        return {"min_support": parse_share(self.min_support), "max_premise": self.max_premise}


PREMISES = Premises()


def names_in(text: str | None) -> list[str] | None:
    """Split an option's value at its commas."""
    from conlat.formats.arrows import split_names

    return None if text is None else split_names(text)


def show_or_count(result: Any, count: bool, output: Output) -> None:
    """Output some records, or only their number."""
    from conlat.cli.printing import show

    if count:
        print(len(result))
    else:
        show(result, output)
