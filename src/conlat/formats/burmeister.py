"""Burmeister's format: B, a title, sizes, names, then rows of X and dots."""

from typing import BinaryIO

from conlat.core.context import Context
from conlat.formats import listing
from conlat.formats.listing import Line, as_size
from conlat.formats.source import Source


def read(source: Source) -> Context:
    """Read a context."""
    lines = listing.numbered_lines(source)
    filled = [line for line in lines if line.text]
    if not filled or filled[0].text.upper() != "B":
        cause = "a Burmeister file starts with a line B; for another format, give --input-format"
        raise source.error(
            cause if filled else "the file is empty", filled[0].number if filled else None
        )
    body = filled[1 + _has_title(filled) :]
    sizes = [as_size(line) for line in body[:2]]
    if len(sizes) < 2 or sizes[0] is None or sizes[1] is None:
        line = next((line for line in body[:2] if as_size(line) is None), filled[-1])
        raise source.error(
            "expected the numbers of objects and of attributes, a line each", line.number
        )
    objects, attributes, stated = sizes[0], sizes[1], body[0].number
    names, body = objects + attributes, body[2:]
    needed = names + objects * bool(attributes)
    if len(body) < needed:
        raise source.error(
            f"the file ends early: {objects:,} objects and {attributes:,} attributes, as line "
            f"{stated} states, take {needed:,} lines of names and crosses, not {len(body):,}",
            filled[-1].number,
        )
    columns = listing.distinct_names(body[objects:names], "attribute", source)
    table = listing.matrix(body[names:needed] or [Line(0, "")] * objects, columns, source)
    if len(body) > needed:
        cause = (
            f"the file goes on after the {objects:,} objects that line {stated} states; "
            "correct the number, or delete the rest"
        )
        raise source.error(cause, body[needed].number)
    return Context(table, listing.distinct_names(body[:objects], "object", source), columns)


def _has_title(filled: list[Line]) -> bool:
    """Tell a title from the number of objects. A title may be a number too, and so may a name."""
    sizes = [as_size(line) for line in filled[1:4]]
    if not sizes or sizes[0] is None:
        return True
    if len(sizes) < 3 or sizes[1] is None or filled[1].number > filled[0].number + 1:
        return False
    fits_without = len(filled) == 3 + sizes[0] * (1 + bool(sizes[1])) + sizes[1]
    return sizes[2] is not None and not (fits_without and filled[3].number > filled[2].number + 1)


def write(context: Context, file: BinaryIO) -> None:
    """Write a context."""
    listing.check_names(context, "a Burmeister file", one_line=True)
    file.write(b"B\n\n%d\n%d\n\n" % context.shape)
    file.write(listing.name_lines(context.objects) + listing.name_lines(context.attributes))
    file.writelines(listing.matrix_lines(context, b".", b"X"))
