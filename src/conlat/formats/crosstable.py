"""Cross tables: a header of attributes, then a name and cells for each object."""

import csv

from conlat.core.context import Context


def read(data: bytes, source: str) -> Context:
    """Read a context."""
    header, *rows = csv.reader(data.decode().splitlines())
    return Context(
        [[int(cell) for cell in row[1:]] for row in rows], [row[0] for row in rows], header[1:]
    )
