"""The formats of ordinary contexts."""

from collections.abc import Callable
from functools import partial
from typing import BinaryIO

from conlat.core.context import Context
from conlat.formats import native


def context_writers(context: Context) -> dict[str, Callable[[BinaryIO], object]]:
    """Return a writer for each format."""
    return {"conlat": partial(native.write, context)}
