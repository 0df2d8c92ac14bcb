"""What the formats share that list names, a line for each, and then a full matrix."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from conlat.core.cells import yes_or_no
from conlat.core.context import Context
from conlat.core.display import counted
from conlat.core.grid import first_repeat
from conlat.errors import ConlatError
from conlat.formats.source import Source
from conlat.runtime.progress import Progress

_CELLS_AT_ONCE = 1 << 22


class Line(NamedTuple):
    """A line without outer spaces."""

    number: int
    text: str


def numbered_lines(source: Source) -> list[Line]:
    """Return every line but the code fence that a pasted file may stand in."""
    lines = [Line(number, text.strip()) for number, text in enumerate(source.lines(), 1)]
    while lines and not lines[-1].text:
        lines.pop()
    is_fenced = len(lines) > 1 and lines[0].text.startswith("```") and lines[-1].text == "```"
    return lines[1:-1] if is_fenced else lines


def as_size(line: Line) -> int | None:
    """Read a number of objects or attributes."""
    return int(line.text) if line.text.isdecimal() and len(line.text) < 100 else None


def distinct_names(lines: Sequence[Line], noun: str, source: Source) -> list[str]:
    """Return a name from each line."""
    names = [line.text for line in lines]
    if repeat := first_repeat(names):
        first, second = (lines[at] for at in repeat)
        cause = f"the {noun} {first.text!r} is also on line {first.number}; rename one"
        raise source.error(cause, second.number)
    return names


def matrix(lines: Sequence[Line], attributes: Sequence[str], source: Source) -> np.ndarray:
    """Read rows with one character for each cell. Spaces between cells do not count."""
    rows = ["".join(line.text.split()) for line in lines]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(attributes):
            raise source.error(
                f"expected a row of {counted(len(attributes), 'cell')}, but found {row[:40]!r}, of "
                f"{len(row):,}; check this row, and the numbers at the top",
                line.number,
            )
    cells = "".join(rows)
    codes = (
        np.frombuffer(cells.encode(), np.uint8)
        if cells.isascii()
        else np.frombuffer(cells.encode("utf-32-le"), np.uint32)
    )
    table = codes == ord("X")
    others = codes[~table & (codes != ord("."))]
    for code in np.unique(others).tolist():
        if (meaning := yes_or_no(chr(code))) is None:
            at, place = divmod(cells.index(chr(code)), len(attributes))
            cause = (
                f"column {attributes[place]!r} holds {chr(code)!r}, "
                "which is neither yes nor no; use X or a dot"
            )
            raise source.error(cause, lines[at].number)
        if meaning:
            table |= codes == code
    return table.reshape(len(rows), len(attributes))


def check_names(context: Context, format: str, *, one_line: bool) -> None:
    """Refuse names that would be read back as others."""
    for name in (*context.objects, *context.attributes):
        if one_line and ("\n" in name or "\r" in name):
            fault = "has a line break"
        elif not name or name != name.strip():
            fault = "is empty, or starts or ends with a space"
        else:
            continue
        raise ConlatError(
            f"{format} cannot hold the name {name!r}, which {fault}; "
            "rename it, or write .json or .conlat"
        )


def name_lines(names: Sequence[str]) -> bytes:
    """Write a name on each line."""
    return "".join(f"{name}\n" for name in names).encode()


def matrix_lines(context: Context, no: bytes, yes: bytes) -> Iterator[bytes]:
    """Yield each row as a line of cells, which are texts of one length."""
    marks, step = np.array([no, yes]), max(_CELLS_AT_ONCE // max(context.shape[1], 1), 1)
    with Progress("rows written", len(context.rows)) as progress:
        for start in range(0, len(context.rows), step):
            cells = marks[context.rows.take(slice(start, start + step)).to_bool().view(np.uint8)]
            yield from (row.tobytes() + b"\n" for row in cells)
            progress.advance(len(cells))
