"""The formats of ordinary contexts."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import BinaryIO

from conlat.core.context import Context
from conlat.errors import ConlatError, InputError
from conlat.formats.source import Source
from conlat.runtime.memory import collector_paused

# Only the module of the format in hand is imported.
READERS = {
    "cxt": "burmeister.read",
    "cex": "conexp.read",
    "oal": "conexp.read_lists",
    "fimi": "fimi.read",
    "baskets": "fimi.read_baskets",
    "slf": "galicia.read",
    "json": "json_context.read",
}


@collector_paused()
def read_context(source: Source) -> Context:
    """Read a file in one of the formats of `READERS`."""
    module, reader = READERS[source.format].split(".")
    try:
        return getattr(import_module(f"conlat.formats.{module}"), reader)(source)
    except ConlatError as error:
        if isinstance(error, InputError) and error.source:
            raise
        raise source.error(str(error)) from None


def context_writers(context: Context) -> dict[str, Callable[[BinaryIO], object]]:
    """Return a writer for each format."""
    from conlat.formats import (
        burmeister,
        conexp,
        crosstable,
        fimi,
        galicia,
        json_context,
        native,
        tabular,
    )

    modules = {
        "cxt": burmeister,
        "cex": conexp,
        "fimi": fimi,
        "slf": galicia,
        "json": json_context,
        "conlat": native,
    }
    writers = {format: partial(module.write, context) for format, module in modules.items()}
    tables = {
        format: partial(crosstable.write, context, format=format) for format in tabular.FORMATS
    }
    return {**writers, **tables, "tabular": tables["tex"]}
