"""Accepts whatever a user has where a decision context is wanted."""

import os
from typing import Any

from conlat.api.files import open_table, read
from conlat.api.inputs import as_context
from conlat.core.crosstable import has_pair_header, holds_crosses
from conlat.core.grid import is_frame
from conlat.core.names import listed_names
from conlat.errors import unknown
from conlat.formats import grids
from conlat.formats.source import Source
from conlat.rules.decision.context import DecisionContext


def scale_for_labels(
    table: Any, decisions: list[str], sheet: str | None = None, header: bool = True
) -> dict[str, str] | None:
    """Choose scales for a loaded table or a frame, if some decision column is not yes or no."""
    if isinstance(table, Source) and table.format not in grids.FORMATS:
        return None
    grid = grids.read_grid(table, sheet=sheet, header=header)
    if has_pair_header(grid):
        return None
    columns = dict(zip(grid.header, grid.columns, strict=True))
    for name in decisions:
        # Say this first, since a many-valued table would not be read without its decision.
        if name not in columns and not all(map(holds_crosses, grid.columns[1:])):
            raise unknown("decision", name, filter(None, columns))
    labels = [name for name in decisions if name in columns and not holds_crosses(columns[name])]
    return dict.fromkeys(labels, "nominal") or None


def as_decision_context(source: Any, decisions: Any, scale: Any = None) -> DecisionContext:
    """Read a context or a many-valued table, and set its decisions apart."""
    names = listed_names(decisions)
    if scale is not None or isinstance(source, str | os.PathLike) or is_frame(source):
        table = open_table(source, None, None)
        source = read(table, scale=scale_for_labels(table, names) if scale is None else scale)
    return DecisionContext.split(as_context(source), names)
