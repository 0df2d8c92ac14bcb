"""The options that say which concepts are wanted."""

from dataclasses import dataclass
from typing import Any

from cyclopts import Parameter

from conlat.cli.options import MinSupport, parse_share


@Parameter(name="*", group="Which concepts")
@dataclass(frozen=True, kw_only=True)
class Query:
    min_support: MinSupport = "0"

    def options(self) -> dict[str, Any]:
        """Return the keyword arguments for a search."""
        return {"min_support": parse_share(self.min_support)}


QUERY = Query()
