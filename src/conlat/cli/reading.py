"""The options that say how to read a context."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cyclopts import Parameter

if TYPE_CHECKING:
    from conlat.core.context import Context


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class Reading:
    def context(self, file: str) -> "Context":
        """Read a context, and report what was read."""
        from conlat.api.inputs import as_context

        return as_context(file)


READING = Reading()
