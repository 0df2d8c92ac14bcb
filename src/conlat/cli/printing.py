"""Sends a command's result where the user asked."""

from typing import Any

from conlat.api.output import json_writer, output_format, table_writers, write, write_with
from conlat.cli.options import Output
from conlat.core.records import as_text


def show(result: Any, output: Output, **options: Any) -> None:
    """Output a context, records, or a stream of records. The options are those of `write`."""
    path = output.output or "-"
    write(result, path, format=output.format, extents=not output.no_extents, **options)


def show_facts(facts: dict[str, Any], output: Output) -> None:
    """Output some named values: as one JSON object, or as a table with a row for each."""
    path = output.output or "-"
    format = output_format(path, output.format)
    rows = [[name, _cell(value)] for name, value in facts.items()]
    writers = table_writers(lambda: rows if format == "table" else [["name", "value"], *rows])
    write_with(writers | {"json": json_writer(lambda: facts)}, format, path)


def _cell(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return as_text(tuple(str(_cell(item)) for item in value))
    if isinstance(value, dict):
        return ", ".join(f"{name}: {as_text(_cell(item))}" for name, item in value.items())
    return value
