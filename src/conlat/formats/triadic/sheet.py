"""The table that papers print: a row of conditions, over a row of attributes, over the objects."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, islice
from math import prod
from statistics import median_low

import numpy as np

from conlat.core.cells import yes_or_no
from conlat.core.grid import Grid
from conlat.errors import ConlatError
from conlat.formats.grids import Row, grid_of
from conlat.formats.source import Source
from conlat.runtime import memory
from conlat.theories.triadic.context import TriadicContext
from conlat.theories.triadic.relation import Relation

_PROBED_ROWS = 50


def _top(rows: Iterable[Row]) -> list[Row]:
    """Return the first filled rows, without the titles above them."""
    top = list(islice((row for row in rows if row.filled), _PROBED_ROWS))
    margin = min((min(row.filled) for row in top), default=0)

    def is_title(row: Row) -> bool:  # a merged cell is read as many equal ones
        return margin in row.filled and len({row.cells[at] for at in row.filled}) == 1

    return list(dropwhile(is_title, top))


def is_sheet(rows: Iterable[Row]) -> bool:
    """Tell this layout from a list of triples, even one with the wrong number of columns."""
    top = _top(rows)
    used = sorted(set().union(*(row.filled for row in top)))
    if len(top) < 2 or len(used) < 2:
        return False
    cells = [row.cells[at] for row in top[2:] for at in used[1:] if at < len(row.cells)]
    valid = sum(yes_or_no(cell) is not None for cell in cells)
    if len(used) <= 3:
        has_corners = not any(used[0] in row.filled for row in top[:2])
        return has_corners and top[1].filled == set(used[1:]) and valid == len(cells)
    return median_low(len(row.cells) for row in top) > 3 and 3 * valid >= 2 * len(cells)


def _header_cells(upper: Row, lower: Row, width: int) -> tuple[list[str], list[str]]:
    """Give both header rows the same length, and a corner if they were written without."""
    corner = [""] * (len(lower.cells) == width - 1 and 0 in lower.filled and 0 in upper.filled)
    longest = max(width, len(upper.cells), len(lower.cells))
    first, second = (
        [*corner, *map(str.strip, row.cells)] + [""] * longest for row in (upper, lower)
    )
    return first[:longest], second[:longest]


def _blocks(names: dict[int, str], source: Source, line: int) -> list[list[int]]:
    """Cut the columns into runs that each hold all attributes."""
    places, attributes = list(names), dict.fromkeys(names.values())
    size, blocks = len(attributes), []
    if "" in attributes:
        place = next(place for place in places if not names[place])
        cause = f"column {place + 1} has no attribute in the second header row; name it"
        raise source.error(cause, line)
    for start in range(0, len(places), size):
        blocks.append(block := places[start : start + size])
        if lacking := attributes.keys() - {names[place] for place in block}:
            raise source.error(
                f"columns {block[0] + 1} to {block[-1] + 1} lack attribute {min(lacking)!r}; the "
                "second header row must list the same attributes, once each, under every condition",
                line,
            )
    return blocks


def _conditions(labels: list[str], blocks: list[list[int]], source: Source, line: int) -> list[str]:
    """Name each block by the one label above it, which may be merged, centred or repeated."""
    conditions: dict[str, None] = {}
    for block in blocks:
        above = list(dict.fromkeys(filter(None, (labels[place] for place in block))))
        if len(above) != 1 or above[0] in conditions:
            found = " and ".join(map(repr, above[:2])) or "no condition"
            raise source.error(
                f"columns {block[0] + 1} to {block[-1] + 1} have {found} above them; the first "
                "header row must give each run of the attributes one condition of its own",
                line,
            )
        conditions[above[0]] = None
    return list(conditions)


def _objects(grid: Grid, place: int) -> list[str]:
    lines: dict[str, int] = {}
    for row, name in enumerate(grid.columns[place].cells()):
        if not name:
            raise grid.error("the object has no name; name it or delete the row", row)
        if lines.setdefault(name, row) != row:
            raise grid.error(
                f"object {name!r} is on {grid.place(lines[name])} too; rename one", row
            )
    return list(lines)


def _crosses(grid: Grid, place: int, label: str) -> np.ndarray:
    column = grid.columns[place]
    meanings = [yes_or_no(value) for value in column.values]
    if None in meanings:
        row = column.first_row(code := meanings.index(None))
        cause = f"the cell for {label} is {column.values[code]!r}; use 1 or 0, or X and empty"
        raise grid.error(cause, row)
    return np.array(meanings, bool)[column.codes]


def read(rows: Sequence[Row], source: Source) -> TriadicContext:
    """Read the rows of a sheet."""
    if len(top := _top(rows)) < 2:
        raise source.error("a sheet needs a row of conditions over a row of attributes", 1)
    upper, lower = top[:2]
    body = [row for row in rows if row.line > lower.line and row.filled]
    if not body:
        raise source.error("no objects follow the two header rows; add a row for each", lower.line)
    grid = grid_of(body, source, header=False)
    labels, names = _header_cells(upper, lower, len(grid.columns))
    used = {at for at, column in enumerate(grid.columns) if any(column.values)}
    corner = min(used, default=0)
    places = sorted({at for at, name in enumerate(names) if name or labels[at]} | used)
    attribute_at = {place: names[place] for place in places if place > corner}
    if not attribute_at or (names[corner] and None not in map(yes_or_no, attribute_at.values())):
        raise source.error(
            "this row holds crosses, but a triadic sheet has attributes here, under a row of "
            "conditions; add the missing header row",
            lower.line,
        )
    blocks = _blocks(attribute_at, source, lower.line)
    conditions = _conditions(labels, blocks, source, upper.line)
    attributes = {names[place]: number for number, place in enumerate(blocks[0])}
    cube = np.zeros((len(grid), len(attributes), len(conditions)), bool)
    if places[-1] >= len(grid.columns):
        raise grid.error("the row is shorter than the header; fill in the rest", 0)
    for number, block in enumerate(blocks):
        for place in block:
            label = f"{names[place]!r} under {conditions[number]!r} (column {place + 1})"
            cube[:, attributes[names[place]], number] = _crosses(grid, place, label)
    objects = _objects(grid, corner)
    return TriadicContext(Relation.of(cube.nonzero(), cube.shape), objects, attributes, conditions)


def rows_of(context: TriadicContext) -> Iterator[Sequence[str]]:
    """Yield the rows of a context's sheet."""
    objects, attributes, conditions = context.shape
    if not objects * attributes * conditions:
        raise ConlatError("a sheet needs an element on each axis; write triples instead")
    memory.require(2 * prod(context.shape), "This sheet", "Write triples instead.")
    gap = [""] * (attributes - 1)
    yield ["", *(cell for name in context.conditions for cell in (name, *gap))]
    yield ["", *list(context.attributes) * conditions]
    for name, table in zip(context.objects, context.to_numpy(), strict=True):
        yield [name, *np.where(table.T.ravel(), "X", "").tolist()]
