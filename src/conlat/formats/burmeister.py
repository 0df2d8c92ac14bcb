"""Burmeister's format: sizes, names, then rows of X and dots."""

import numpy as np

from conlat.core.context import Context
from conlat.errors import InputError


def read(data: bytes, source: str) -> Context:
    """Read a context."""
    lines = data.decode().splitlines()
    objects, attributes = int(lines[2]), int(lines[3])
    body = lines[5:]
    rows = body[objects + attributes :][:objects]
    if len(rows) < objects:
        raise InputError("the file ends early", source, len(lines))
    table = np.array([[cell in "Xx" for cell in row] for row in rows], bool).reshape(
        objects, attributes
    )
    return Context(table, body[:objects], body[objects : objects + attributes])
