"""Galicia's ``.slf``: sizes, then sections of objects, attributes and rows of 0 and 1."""

from typing import BinaryIO

from conlat.core.context import Context
from conlat.formats import listing
from conlat.formats.listing import Line, as_size
from conlat.formats.source import Source


def read(source: Source) -> Context:
    """Read a context."""
    lines = [line for line in listing.numbered_lines(source) if line.text]
    at = 0

    def section(title: str, length: int) -> list[Line]:
        nonlocal at
        if at < len(lines) and lines[at].text.lower() != title.lower():
            cause = (
                f"expected {title}, but found {lines[at].text[:40]!r}; check the numbers at the top"
            )
            raise source.error(cause, lines[at].number)
        at += 1 + length
        if at > len(lines):
            cause = f"the file ends early: {title} should have {length:,} lines"
            raise source.error(cause, lines[-1].number if lines else None)
        return lines[at - length : at]

    objects, attributes = map(as_size, section("[Lattice]", 2))
    if objects is None or attributes is None:
        raise source.error("expected the numbers of objects and of attributes", lines[1].number)
    names = listing.distinct_names(section("[Objects]", objects), "object", source)
    columns = listing.distinct_names(section("[Attributes]", attributes), "attribute", source)
    rows = section("[relation]", objects * bool(attributes)) or [Line(0, "")] * objects
    if at < len(lines):
        cause = f"the file goes on after its {objects:,} objects; correct the number at the top"
        raise source.error(cause, lines[at].number)
    return Context(listing.matrix(rows, columns, source), names, columns)


def write(context: Context, file: BinaryIO) -> None:
    """Write a context."""
    listing.check_names(context, "a Galicia file", one_line=True)
    file.write(b"[Lattice]\n%d\n%d\n" % context.shape)
    file.write(b"[Objects]\n" + listing.name_lines(context.objects))
    file.write(b"[Attributes]\n" + listing.name_lines(context.attributes) + b"[relation]\n")
    file.writelines(listing.matrix_lines(context, b"0 ", b"1 "))
