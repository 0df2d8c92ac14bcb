"""Accepts whatever a user has where a context is wanted."""

import os
from typing import Any

from conlat.core.context import Context
from conlat.core.records import Records
from conlat.core.state import Storable
from conlat.errors import ConlatError


def opened(source: Any) -> Any:
    """Read a path, which may hold a context or a result; pass anything else on."""
    if isinstance(source, str | os.PathLike):
        from conlat.api.files import read

        return read(source)
    return source


def as_context(source: Any) -> Context:
    """Return a context, read from a path or made of a table if need be. A result gives its own."""
    source = opened(source)
    if isinstance(source, Context):
        return source
    if not isinstance(source, Records | Storable):
        return Context(source)
    context = getattr(source, "context", None)
    if not isinstance(context, Context):
        raise ConlatError(
            f"an ordinary context is needed here, not a {type(source).__name__}; "
            "to export that, use `conlat convert` or conlat.write"
        )
    return context
