"""Accepts whatever a user has where a context is wanted."""

import os
from typing import Any

from conlat.core.context import Context


def as_context(source: Any) -> Context:
    """Return a context, read from a path or made of a table if need be."""
    if isinstance(source, str | os.PathLike):
        from conlat.api.files import read

        return read(source)
    return source if isinstance(source, Context) else Context(source)
